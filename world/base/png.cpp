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

}  // namespace

Bytes encode_png(const Image& image, Alpha alpha) {
    const int channels = alpha == Alpha::kept ? 4 : 3;
    Bytes pixels;
    pixels.reserve(image.values().size() * channels);
    for (const Rgba& pixel : image.values()) pixels.insert(pixels.end(), pixel.begin(), pixel.begin() + channels);

    Bytes file;
    const auto append = [](spng_ctx*, void* target, void* data, size_t size) {
        std::copy_n(static_cast<uint8_t*>(data), size, std::back_inserter(*static_cast<Bytes*>(target)));
        return 0;
    };
    spng_ihdr header{
        .width = uint32_t(image.rect().width()),
        .height = uint32_t(image.rect().depth()),
        .bit_depth = 8,
        .color_type = uint8_t(alpha == Alpha::kept ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA : SPNG_COLOR_TYPE_TRUECOLOR)};
    const Context context(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    spng_set_png_stream(context.get(), append, &file);
    spng_set_ihdr(context.get(), &header);
    spng_encode_image(context.get(), pixels.data(), pixels.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    return file;
}

Result<Image> decode_png(ByteSpan file, int max_side) {
    return decode<Rgba>(file, max_side, SPNG_FMT_RGBA8);
}

Result<Grid<uint16_t>> decode_grey16_png(ByteSpan file, int max_side) {
    return decode<uint16_t>(file, max_side, SPNG_FMT_PNG);
}

}  // namespace fellwalk
