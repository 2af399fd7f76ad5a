// An elevation file that has been opened, whatever its format: what it says about itself, and a way to read it.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "world/base/result.hpp"
#include "world/coordinates.hpp"

namespace fellwalk {

enum class Encoding { grey, rg, terrain_rgb, terrarium, u8, u16le, u16be, i16le, i16be, f32le, f32be };

// In the order of the encodings.
inline const std::vector<std::string>& encoding_names() {
    static const std::vector<std::string> names{"grey",  "rg",    "terrain-rgb", "terrarium", "u8",   "u16le",
                                                "u16be", "i16le", "i16be",       "f32le",     "f32be"};
    return names;
}

constexpr bool is_headerless(Encoding encoding) {
    return encoding >= Encoding::u8;
}

struct Interval {
    double low = 0, high = 0;
};

// What the user says about the files. It overrules what they say themselves.
struct ReadingHints {
    std::optional<Encoding> encoding;
    std::optional<SampleRect> size;
    std::optional<double> unit_m;
    std::optional<float> nodata;  // NaN if no value is to be taken for a void that the file does not declare.
};

// Where a world lies on a map.
struct Georeference {
    double x = 0, y = 0;              // Of the world's 0,0, in the coordinate system's units.
    double x_per_m = 1, y_per_m = 1;  // Eastward and northward.
    std::string system;               // "EPSG:32632", or well-known text. Empty if it is unknown.
};

struct Siting {
    std::optional<GroundPos> cell;  // True metres from one sample to the next.
    std::optional<double> latitude_degrees;
    std::optional<Georeference> georeference;
};

enum class Values {
    metres,
    levels,   // With no scale: only the lowest and highest possible are known.
    floats,   // Levels if all lie from 0 to 1, and otherwise metres.
    colours,  // R * 65,536 + G * 256 + B, which a float holds exactly.
};

// Takes whole rows, from the north, and may change them. A declared void is NaN.
using RowSink = std::function<Result<>(Grid<float>&)>;

// Gives the next rows, from the north: any number, but at least one.
using RowSource = std::function<Result<Grid<float>>(int first_row)>;

struct RasterFile {
    std::string format;  // For people: "16-bit grey PNG".
    SampleRect size;
    Values values = Values::metres;
    std::optional<Interval> possible;  // The stored values, if they are whole numbers.
    std::optional<Interval> range_m;   // What those mean, if the file says.
    bool has_header = true;
    bool unit_is_open = true;  // The reader has not applied the user's unit of height.
    Siting siting;
    std::vector<std::string> notes;  // What was worked out or assumed, to be printed.
    std::function<Result<>(const RowSink&)> read;
};

// Rows enough to be worth a call, and few enough for memory. A whole number of blocks.
inline int band_rows(const SampleRect& size) {
    return tile_cells * std::clamp((1 << 20) / tile_cells / size.width(), 1, 8);
}

// Calls `visit` with each band of `size`, until one fails.
template <class Visit>
Result<> for_each_band(const SampleRect& size, Visit&& visit) {
    for (int north = 0; north <= size.south; north += band_rows(size)) {
        const Result<> visited = visit(size.overlap({0, north, size.east, north + band_rows(size) - 1}));
        if (!visited) return visited;
    }
    return {};
}

constexpr float packed_colour(int red, int green, int blue) {
    return float(red << 16 | green << 8 | blue);
}

// Files often use these without declaring them.
constexpr bool is_usual_void_mark(float value) {
    return value <= -32'767 || value >= 1e9F || value == -9'999;
}

// Picks the reader by the files' contents. An error in one file names it.
Result<RasterFile> open_raster(const std::vector<std::string>& files, const ReadingHints& hints);

// Names the text in which an exported PNG gives its scale.
constexpr std::string_view png_scale_keyword = "Fellwalk scale";

// Each format's reader.
Result<RasterFile> open_png(const std::filesystem::path& file, const ReadingHints& hints);
Result<RasterFile> open_exr(const std::filesystem::path& file, const ReadingHints& hints);
Result<RasterFile> open_headerless(const std::filesystem::path& file, const ReadingHints& hints);

}  // namespace fellwalk
