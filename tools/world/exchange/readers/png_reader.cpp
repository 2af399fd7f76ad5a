// PNG heightmaps of every kind, as the values that they store: gamma, profiles and transparency change nothing.

#include <spng.h>

#include <memory>
#include <sstream>

#include "tools/world/exchange/raster_file.hpp"
#include "world/base/bytes.hpp"

namespace fellwalk {
namespace {

constexpr size_t max_metadata_bytes = 16 << 20;
constexpr size_t max_interlaced_bytes = 850'000'000;  // Its rows come seven times over, so it is read whole.
constexpr int grey_tolerance = 2 * 257;

tl::unexpected<Error> unreadable(int status) {
    return fail("not a readable PNG ({})", spng_strerror(status));
}

struct PngReader {
    std::unique_ptr<FILE, int (*)(FILE*)> file{nullptr, std::fclose};
    std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> context{spng_ctx_new(0), spng_ctx_free};
    spng_ihdr header{};
    bool takes_red = false;

    bool is_deep() const { return header.bit_depth == 16; }
    bool is_grey() const { return (header.color_type & 2) == 0; }
    int channels() const { return is_deep() ? (is_grey() ? 1 : 3) + header.color_type / 4 : 3; }
    size_t row_bytes() const { return size_t{header.width} * channels() * (is_deep() ? 2 : 1); }

    Result<> convert(const uint8_t* row, std::span<float> values) const {
        const int stride = channels();
        for (size_t x = 0; x < values.size() && !is_deep(); ++x)
            values[x] = is_grey() ? float(row[3 * x]) : packed_colour(row[3 * x], row[3 * x + 1], row[3 * x + 2]);
        const auto sample = [&](size_t index) {
            uint16_t value = 0;
            std::memcpy(&value, row + 2 * index, 2);
            return int{value};
        };
        for (size_t x = 0; x < values.size() && is_deep(); ++x) {
            const int red = sample(stride * x);
            values[x] = float(red);
            if (stride < 3 || takes_red) continue;
            if (std::max(std::abs(red - sample(stride * x + 1)), std::abs(red - sample(stride * x + 2))) >
                grey_tolerance)
                return fail("is a 16-bit picture in colour; if red holds the heights, say --encoding grey");
        }
        return {};
    }

    Result<> read(const SampleRect& size, const RowSink& sink) const {
        const bool is_interlaced = header.interlace_method != 0;
        if (is_interlaced && row_bytes() * header.height > max_interlaced_bytes)
            return fail("is too large to read interlaced; save it without interlacing");
        Bytes pixels(row_bytes() * (is_interlaced ? header.height : 1));
        if (const int status =
                spng_decode_image(context.get(), pixels.data(), pixels.size(), is_deep() ? SPNG_FMT_PNG : SPNG_FMT_RGB8,
                                  is_interlaced ? 0 : SPNG_DECODE_PROGRESSIVE))
            return unreadable(status);
        const Result<> done = for_each_band(size, [&](const SampleRect& rect) -> Result<> {
            Grid<float> band(rect);
            for (int z = rect.north; z <= rect.south; ++z) {
                const int status = is_interlaced ? 0 : spng_decode_row(context.get(), pixels.data(), pixels.size());
                if (status != 0 && status != SPNG_EOI) return unreadable(status);
                const Result<> converted =
                    convert(&pixels[is_interlaced ? z * row_bytes() : 0], {&band(0, z), size_t{header.width}});
                if (!converted) return converted;
            }
            return sink(band);
        });
        // The checksum of the last data chunk is verified only when the chunks after it are read.
        const int status = done ? spng_decode_chunks(context.get()) : 0;
        return status != 0 ? unreadable(status) : done;
    }
};

// Fellwalk's own exports say "WIDTH DEPTH SPACING", and "LOW HIGH" if they are grey. An editor may keep the text of
// a picture that it has resized.
void read_own_scale(spng_ctx* context, RasterFile& raster) {
    uint32_t count = 0;
    if (spng_get_text(context, nullptr, &count) != 0) return;
    std::vector<spng_text> texts(count);
    if (spng_get_text(context, texts.data(), &count) != 0) return;
    for (const spng_text& text : texts) {
        if (std::string_view(text.keyword) != png_scale_keyword || text.text == nullptr) continue;
        std::istringstream fields(text.text);
        int width = 0, depth = 0;
        double spacing_m = 0;
        if (!(fields >> width >> depth >> spacing_m)) continue;
        if (width == raster.size.width() && depth == raster.size.depth()) raster.siting.cell = {spacing_m, spacing_m};
        if (Interval range; fields >> range.low >> range.high) raster.range_m = range;
    }
}

}  // namespace

Result<RasterFile> open_png(const std::filesystem::path& file, const ReadingHints& hints) {
    const auto reader = std::make_shared<PngReader>();
    reader->takes_red = hints.encoding == Encoding::grey;
    reader->file.reset(std::fopen(file.c_str(), "rb"));
    if (!reader->file) return fail("{}", std::generic_category().message(errno));
    spng_ctx* context = reader->context.get();
    spng_set_chunk_limits(context, max_metadata_bytes, max_metadata_bytes);
    spng_set_png_file(context, reader->file.get());
    if (const int status = spng_get_ihdr(context, &reader->header)) return unreadable(status);

    const bool is_deep = reader->is_deep(), is_grey = reader->is_grey();
    RasterFile raster{fmt::format("{}-bit {} PNG", reader->header.bit_depth, is_grey ? "grey" : "colour"),
                      SampleRect::of_size(int(reader->header.width), int(reader->header.height)),
                      is_deep || is_grey ? Values::levels : Values::colours, Interval{0, is_deep ? 65'535.0 : 255.0}};
    read_own_scale(context, raster);
    raster.read = [reader, size = raster.size](const RowSink& sink) { return reader->read(size, sink); };
    return raster;
}

}  // namespace fellwalk
