#include "tools/world/exchange/readers/sample_file.hpp"

#include <bit>
#include <memory>

#include "world/base/text.hpp"

namespace fellwalk {
namespace {

template <class Stored, class Bits>
void convert(const char* bytes, std::endian order, std::span<float> values) {
    for (size_t index = 0; index < values.size(); ++index) {
        Bits bits = 0;
        for (size_t place = 0; place < sizeof(Bits); ++place) {
            const size_t shift = 8 * (order == std::endian::little ? place : sizeof(Bits) - 1 - place);
            bits |= Bits(Bits{uint8_t(bytes[index * sizeof(Bits) + place])} << shift);
        }
        values[index] = float(std::bit_cast<Stored>(bits));
    }
}

}  // namespace

SampleFile::SampleFile(const std::filesystem::path& file)
    : stream_(file, std::ios::binary | std::ios::ate), bytes_(stream_ ? size_t(stream_.tellg()) : 0) {}

bool SampleFile::read(Encoding encoding, size_t first, std::span<float> values) {
    buffer_.resize(values.size() * sample_bytes(encoding));
    stream_.clear();
    if (!stream_.seekg(std::streamoff(first * sample_bytes(encoding))).read(buffer_.data(), std::ssize(buffer_)))
        return false;
    const char* bytes = buffer_.data();
    switch (encoding) {
        case Encoding::u16le:
            convert<uint16_t, uint16_t>(bytes, std::endian::little, values);
            break;
        case Encoding::u16be:
            convert<uint16_t, uint16_t>(bytes, std::endian::big, values);
            break;
        case Encoding::i16le:
            convert<int16_t, uint16_t>(bytes, std::endian::little, values);
            break;
        case Encoding::i16be:
            convert<int16_t, uint16_t>(bytes, std::endian::big, values);
            break;
        case Encoding::f32le:
            convert<float, uint32_t>(bytes, std::endian::little, values);
            break;
        case Encoding::f32be:
            convert<float, uint32_t>(bytes, std::endian::big, values);
            break;
        default:
            convert<uint8_t, uint8_t>(bytes, std::endian::little, values);
    }
    return true;
}

Result<RasterFile> open_headerless(const std::filesystem::path& file, const ReadingHints& hints) {
    const auto samples = std::make_shared<SampleFile>(file);
    const Result<SampleLayout> layout = work_out_layout(*samples, lower_case(file.extension().string()), hints);
    if (!layout) return fail(layout);
    const Encoding encoding = layout->encoding;
    RasterFile raster{fmt::format("bare {} samples", encoding_names()[size_t(encoding)]), layout->size, Values::floats};
    raster.has_header = false;
    if (encoding == Encoding::i16le || encoding == Encoding::i16be) {
        raster.values = Values::metres;
        raster.possible = {-32'768, 32'767};
    } else if (sample_bytes(encoding) < 4) {
        raster.values = Values::levels;
        raster.possible = {0, encoding == Encoding::u8 ? 255.0 : 65'535.0};
    }
    if (!hints.encoding || !hints.size)
        raster.notes.emplace_back("It has no header, so its layout was worked out (--encoding, --source-size)");
    raster.read = [samples, encoding, size = raster.size](const RowSink& sink) {
        return for_each_band(size, [&](const SampleRect& rect) {
            Grid<float> band(rect);
            return samples->read(encoding, size_t(rect.north) * rect.width(), band.values()) ? sink(band)
                                                                                             : fail("is cut short");
        });
    };
    return raster;
}

}  // namespace fellwalk
