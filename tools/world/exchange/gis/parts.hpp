// What the files of the GDAL module share.
#pragma once

#include <gdal_priv.h>

#include "tools/world/exchange/gis_module.hpp"

namespace fellwalk {

// An export in degrees records the world's own spacing under this name, so that importing it moves no sample.
constexpr const char* spacing_item = "FELLWALK_SPACING_M";

// A north-up grid in some coordinate system. The edges are those of its outer pixels.
struct MapGrid {
    double west = 0, north = 0, cell_x = 1, cell_y = 1;
    SampleRect size;

    double east() const { return west + cell_x * size.width(); }
    double south() const { return north - cell_y * size.depth(); }
};

// Starts GDAL, so that nothing in a file can make it reach beyond this machine.
void start_gdal_offline();

// `system` may be null. What is assumed is added to `notes`.
Siting site_grid(const MapGrid& grid, const OGRSpatialReference* system, std::vector<std::string>& notes);

Result<RasterFile> open_with_gdal(const std::vector<std::string>& files, const ReadingHints& hints);

}  // namespace fellwalk
