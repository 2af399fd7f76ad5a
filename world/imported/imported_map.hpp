// What an imported world records about its source. The samples themselves lie in blocks (blocks.hpp).
#pragma once

#include "world/world_shape.hpp"

namespace fellwalk {

constexpr int max_raster_side = 262'145;

struct ImportedMap {
    static constexpr int current_version = 1;  // Of the rules that make land from the samples.

    int version = current_version;
    WorldShape shape;
    SampleRect raster;  // The source's own grid, from 0,0 at the north-west.
    GroundPos cell;     // Between the source's samples.
    uint16_t lowest = 0, highest = 0;
    SampleRect weights;  // The size of the user's splat map. Empty if the materials follow the land.
    std::optional<double> sea_level_m;
    double snow_line_m = 2'700;

    double finer_cell_m() const { return std::min(cell.x_m, cell.z_m); }

    // The level that is about as fine as the source. Below it, detail is invented.
    int source_level() const { return first_level_wider_than(0.75 * finer_cell_m()); }

    // From this level up, heights are stored: a tile there would have to read too much of the raster.
    int stored_level() const { return first_level_wider_than(3 * finer_cell_m()); }

private:
    int first_level_wider_than(double cell_m) const {
        int level = 0;
        while (level <= max_level && shape.cell_m(level) <= cell_m) ++level;
        return level;
    }
};

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, ImportedMap& map) {
    const auto size = [&](SampleRect& rect, int least_side) {
        return stream.integer(rect.east, least_side - 1, max_raster_side - 1) &&
               stream.integer(rect.south, least_side - 1, max_raster_side - 1);
    };
    bool has_sea = map.sea_level_m.has_value();
    if (!stream.integer(map.version) || !stream.integer(has_sea)) return false;
    if (has_sea && !map.sea_level_m) map.sea_level_m = 0.0;
    return serialize(stream, map.shape) && map.shape.size && size(map.raster, 2) && size(map.weights, 0) &&
           stream.real(map.cell.x_m, 1e-4, max_coordinate_m) && stream.real(map.cell.z_m, 1e-4, max_coordinate_m) &&
           stream.integer(map.lowest) && stream.integer(map.highest, map.lowest) &&
           (!map.sea_level_m || stream.real(*map.sea_level_m, -max_height_m, max_height_m)) &&
           stream.real(map.snow_line_m, -2 * max_height_m, 2 * max_height_m);
}

}  // namespace fellwalk
