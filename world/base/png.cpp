#include "world/base/png.hpp"

#include <spng.h>

#include <memory>

namespace fellwalk {
namespace {

using Context = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

constexpr size_t max_metadata_bytes = 16 << 20;

tl::unexpected<Error> unreadable(int status) {
    return fail("not a readable PNG ({})", spng_strerror(status));
}

template <class Pixel>
Result<Grid<Pixel>> decode(ByteSpan file, int max_side, spng_format format) {
    const Context context(spng_ctx_new(0), spng_ctx_free);
    spng_set_chunk_limits(context.get(), max_metadata_bytes, max_metadata_bytes);
    spng_ihdr header{};
    if (const int status = spng_set_png_buffer(context.get(), file.data(), file.size())) return unreadable(status);
    if (const int status = spng_get_ihdr(context.get(), &header)) return unreadable(status);
    if (std::max(header.width, header.height) > uint32_t(max_side)) {
        return fail("is {} x {} pixels, and the limit is {} a side", header.width, header.height, max_side);
    }
    const bool grey16 = header.color_type == SPNG_COLOR_TYPE_GRAYSCALE && header.bit_depth == 16;
    if (format == SPNG_FMT_PNG && !grey16) return fail("not a 16-bit grey PNG");

    Grid<Pixel> image(SampleRect::of_size(int(header.width), int(header.height)));
    const std::span<Pixel> pixels = image.values();
    const int flags = format == SPNG_FMT_PNG ? 0 : SPNG_DECODE_TRNS;
    if (const int status = spng_decode_image(context.get(), pixels.data(), pixels.size_bytes(), format, flags)) {
        return unreadable(status);
    }
    // The checksum of the last data chunk is verified only when the chunks after it are read.
    if (const int status = spng_decode_chunks(context.get())) return unreadable(status);
    return image;
}

Bytes encode(ByteSpan pixels, const SampleRect& size, spng_color_type type, std::span<const Rgba> palette = {}) {
    Bytes file;
    const auto append = [](spng_ctx*, void* target, void* data, size_t count) {
        std::copy_n(static_cast<uint8_t*>(data), count, std::back_inserter(*static_cast<Bytes*>(target)));
        return 0;
    };
    spng_ihdr header{
        .width = uint32_t(size.width()), .height = uint32_t(size.depth()), .bit_depth = 8, .color_type = uint8_t(type)};
    const Context context(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    spng_set_png_stream(context.get(), append, &file);
    spng_set_ihdr(context.get(), &header);
    if (!palette.empty()) {
        spng_plte colours{.n_entries = uint32_t(palette.size())};
        spng_trns alphas{.n_type3_entries = uint32_t(palette.size())};
        for (size_t i = 0; i < palette.size(); ++i) {
            colours.entries[i] = {.red = palette[i][0], .green = palette[i][1], .blue = palette[i][2]};
            alphas.type3_alpha[i] = palette[i][3];
        }
        spng_set_plte(context.get(), &colours);
        spng_set_trns(context.get(), &alphas);
    }
    spng_encode_image(context.get(), pixels.data(), pixels.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    return file;
}

}  // namespace

Bytes encode_png(const Image& image, Alpha alpha) {
    const int channels = alpha == Alpha::kept ? 4 : 3;
    Bytes pixels;
    pixels.reserve(image.values().size() * channels);
    for (const Rgba& pixel : image.values()) pixels.insert(pixels.end(), pixel.begin(), pixel.begin() + channels);
    return encode(pixels, image.rect(),
                  alpha == Alpha::kept ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA : SPNG_COLOR_TYPE_TRUECOLOR);
}

Bytes encode_indexed_png(const Grid<uint8_t>& indices, std::span<const Rgba> palette) {
    assert(!palette.empty() && palette.size() <= 256);
    return encode(indices.values(), indices.rect(), SPNG_COLOR_TYPE_INDEXED, palette);
}

Result<Image> decode_png(ByteSpan file, int max_side) {
    return decode<Rgba>(file, max_side, SPNG_FMT_RGBA8);
}

Result<Grid<uint16_t>> decode_grey16_png(ByteSpan file, int max_side) {
    return decode<uint16_t>(file, max_side, SPNG_FMT_PNG);
}

}  // namespace fellwalk
