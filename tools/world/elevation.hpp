// Elevation files in and out. All use of GDAL is behind this interface, in a module that is loaded on demand: GDAL
// and the hundred libraries under it would add a tenth of a second to every other command.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "world/base/result.hpp"
#include "world/coordinates.hpp"

namespace fellwalk {

constexpr size_t max_elevation_samples = 1'100'000'000;

struct Elevation {
    Grid<float> heights_m;          // North up. A void is NaN.
    std::optional<GroundPos> cell;  // True metres from one sample to the next, if the file says.
    std::optional<double> latitude_degrees;
    size_t voids = 0;
};

struct GeoTiffLayout {
    SampleRect samples;
    double cell_m;
};

// Gives the next rows of the picture, from the north: any number, but at least one.
using RowSource = std::function<Result<Grid<float>>(int first_row)>;

struct ElevationFormats {
    // GeoTIFF and SRTM. Several files must share their coordinate system, and are joined by it.
    Result<Elevation> (*read)(const std::vector<std::string>& files);

    Result<> (*write_geotiff)(const std::filesystem::path& file, const GeoTiffLayout& layout, const RowSource& rows);
};

Result<const ElevationFormats*> load_elevation_formats();

}  // namespace fellwalk
