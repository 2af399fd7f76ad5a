// OpenEXR heightmaps. tinyexr decodes a picture whole, so their size is limited.

#include <tinyexr.h>

#include <memory>

#include "tools/world/exchange/raster_file.hpp"

namespace fellwalk {
namespace {

constexpr double max_exr_values = 270'000'000;  // 16,385 a side with one channel, or 8,193 with four.

struct ExrReader {
    EXRHeader header{};
    EXRImage image{};
    std::filesystem::path file;
    std::vector<int> channels;  // The heights, then any others that must equal them.

    ExrReader() = default;
    ExrReader(const ExrReader&) = delete;
    ExrReader& operator=(const ExrReader&) = delete;
    ~ExrReader() {
        FreeEXRImage(&image);
        FreeEXRHeader(&header);
    }

    float value(const unsigned char* const* planes, int channel, size_t index) const {
        uint32_t bits = 0;
        std::memcpy(&bits, planes[channel] + sizeof(bits) * index, sizeof(bits));
        return header.pixel_types[channel] == TINYEXR_PIXELTYPE_UINT ? float(bits) : std::bit_cast<float>(bits);
    }

    // Copies the part of a scanline picture or a tile that lies in the band. False if it is not grey.
    bool draw(const unsigned char* const* planes, const SampleRect& place, Grid<float>& band) const {
        bool is_grey = true;
        for_each_sample(place.overlap(band.rect()), [&](int x, int z) {
            const size_t index = size_t(z - place.north) * place.width() + (x - place.west);
            const float height = band(x, z) = value(planes, channels.front(), index);
            for (const int channel : channels) {
                const float other = value(planes, channel, index);
                is_grey = is_grey && (other == 0 || !(std::abs(other - height) > 0.01F * (1 + std::abs(height))));
            }
        });
        return is_grey;
    }

    Result<> read(const SampleRect& size, const RowSink& sink);
};

// `call` takes the place for tinyexr's message.
template <class Call>
Result<> checked(Call&& call) {
    const char* message = nullptr;
    const int status = call(&message);
    std::string why = message != nullptr ? message : "it is damaged";
    if (message != nullptr) FreeEXRErrorMessage(message);
    std::erase(why, '\n');
    return status == TINYEXR_SUCCESS ? Result<>{} : fail("not a readable EXR ({})", why);
}

Result<> ExrReader::read(const SampleRect& size, const RowSink& sink) {
    const Result<> loaded =
        checked([&](const char** why) { return LoadEXRImageFromFile(&image, &header, file.c_str(), why); });
    if (!loaded) return loaded;
    return for_each_band(size, [&](const SampleRect& rect) -> Result<> {
        Grid<float> band(rect, std::numeric_limits<float>::quiet_NaN());
        bool is_grey = image.images == nullptr || draw(image.images, size, band);
        for (const EXRTile& tile : std::span(image.tiles, image.tiles != nullptr ? image.num_tiles : 0)) {
            const int west = tile.offset_x * header.tile_size_x, north = tile.offset_y * header.tile_size_y;
            is_grey &=
                draw(tile.images, {west, north, west + header.tile_size_x - 1, north + header.tile_size_y - 1}, band);
        }
        return is_grey ? sink(band) : fail("is a picture in colour; if red holds the heights, say --encoding grey");
    });
}

// Channels are stored in the order of their names, so alpha comes first.
std::vector<int> height_channels(const EXRHeader& header, bool takes_red) {
    const auto named = [&](std::initializer_list<std::string_view> names) {
        std::vector<int> found;
        for (const std::string_view name : names) {
            for (int index = 0; index < header.num_channels; ++index) {
                const std::string_view full = header.channels[index].name;
                if (full.substr(full.rfind('.') + 1) == name) found.push_back(index);
            }
        }
        return found;
    };
    if (header.num_channels == 1) return {0};
    if (const std::vector<int> single = named({"Y", "height", "Height", "H"}); !single.empty()) return {single.front()};
    if (!named({"R"}).empty()) return takes_red ? std::vector{named({"R"}).front()} : named({"R", "G", "B"});
    return named({"Z"});
}

}  // namespace

Result<RasterFile> open_exr(const std::filesystem::path& file, const ReadingHints& hints) {
    const auto reader = std::make_shared<ExrReader>();
    reader->file = file;
    EXRHeader& header = reader->header;
    const Result<> parsed = checked([&](const char** why) {
        EXRVersion version{};
        const int status = ParseEXRVersionFromFile(&version, file.c_str());
        return status != TINYEXR_SUCCESS ? status : ParseEXRHeaderFromFile(&header, &version, file.c_str(), why);
    });
    if (!parsed) return fail(parsed);
    if (header.multipart != 0 || header.non_image != 0)
        return fail("is a deep or multi-part EXR; save it as a plain one");
    const EXRBox2i& window = header.data_window;
    const double width = double(window.max_x) - window.min_x + 1, depth = double(window.max_y) - window.min_y + 1;
    if (width < 1 || depth < 1 || width * depth * header.num_channels > max_exr_values)
        return fail("is {} x {} with {} channels, and the limit for EXR is {:.0f} values", width, depth,
                    header.num_channels, max_exr_values);
    reader->channels = height_channels(header, hints.encoding == Encoding::grey);
    if (reader->channels.empty()) return fail("has {} channels, and none is Y, R, Z or height", header.num_channels);
    for (int channel = 0; channel < header.num_channels; ++channel) {
        if (header.pixel_types[channel] == TINYEXR_PIXELTYPE_HALF)
            header.requested_pixel_types[channel] = TINYEXR_PIXELTYPE_FLOAT;
    }
    RasterFile raster{fmt::format("channel {} of an EXR", header.channels[reader->channels.front()].name),
                      SampleRect::of_size(int(width), int(depth)), Values::floats};
    raster.read = [reader, size = raster.size](const RowSink& sink) { return reader->read(size, sink); };
    return raster;
}

}  // namespace fellwalk
