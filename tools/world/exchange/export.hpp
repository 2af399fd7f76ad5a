// An area of a world as one north-up file of heights, or as a mesh.
#pragma once

#include "tools/world/exchange/raster_file.hpp"
#include "tools/world/world_access.hpp"

namespace fellwalk {

struct ExportOptions {
    std::string world, file;  // The file's extension picks the format.
    std::optional<Area> area;
    int level = 0;
    bool is_terrain_rgb = false;
    std::optional<Interval> range_m;  // What 0 and 65,535 are to mean, instead of the world's own range.
    bool has_no_objects = false;
};

// The file appears whole or not at all.
Result<> export_area(WorldAccess& world, const ExportOptions& options);

}  // namespace fellwalk
