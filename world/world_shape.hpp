// What turns sample indices and height steps into metres. It never changes during the life of a world.
#pragma once

#include <optional>

#include "world/base/result.hpp"
#include "world/coordinates.hpp"

namespace fellwalk {

constexpr int max_step = 65'535;
constexpr double max_height_m = 1e6;

struct HeightRange {
    double low_m = 0;
    double step_m = 1.0 / 16;

    // The finest power-of-two step that holds this land, with about 500 m to spare each way for edits.
    static HeightRange around(double lowest_m, double highest_m);

    double metres(double step) const { return low_m + step * step_m; }
    double high_m() const { return metres(max_step); }

    // The nearest step. Heights beyond the range stop at its ends.
    uint16_t step(double height_m) const {
        return uint16_t(std::lround(std::clamp((height_m - low_m) / step_m, 0.0, double(max_step))));
    }

    bool operator==(const HeightRange&) const = default;
};

struct WorldShape {
    double spacing_m = 1;
    HeightRange range;
    std::optional<GroundPos> size;  // The south-east corner of a finite world, whose north-west corner is 0,0.

    Area extent() const;

    // The level of the pyramid's roots: one tile holds a small world, and a few hold the view in a large one.
    int top_level() const;

    // Negative levels divide a cell.
    double cell_m(int level) const {
        return level >= 0 ? spacing_m * double(1 << level) : spacing_m / double(1 << -level);
    }

    double tile_m(int level) const { return cell_m(level) * tile_cells; }

    Area area_of(TileKey key) const {
        const double side_m = tile_m(key.level);
        return {key.x * side_m, key.z * side_m, (key.x + 1) * side_m, (key.z + 1) * side_m};
    }

    // Whether the tile is part of this world's pyramid.
    bool holds(TileKey key) const;

    // The indices of the tiles that cover as much of `area` as lies in the world.
    SampleRect tiles_over(const Area& area, int level) const;

    // The tile under the nearest point of the world.
    TileKey tile_at(GroundPos place, int level) const;

    bool operator==(const WorldShape&) const = default;
};

// Fails unless some of the world lies within `reach_m` of the place.
Result<> check_place(GroundPos place, double reach_m, const WorldShape& shape);

// "0,0 to 1024,512"
std::string describe(const Area& area);

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, WorldShape& shape) {
    return stream.real(shape.spacing_m, min_spacing_m, max_spacing_m) &&
           stream.real(shape.range.low_m, -2 * max_height_m, max_height_m) &&
           stream.real(shape.range.step_m, 1e-4, 64) && stream.optional(shape.size) &&
           (!shape.size || std::min(shape.size->x_m, shape.size->z_m) >= min_spacing_m);
}

}  // namespace fellwalk
