#include "world/world_shape.hpp"

namespace fellwalk {
namespace {

constexpr double spare_height_m = 500;
constexpr double root_tile_m = 32'000;

// Keeps a far edge that lies on a tile border, to within rounding, from bringing in the tile beyond it.
constexpr double border_slack_tiles = 1e-9;

}  // namespace

HeightRange HeightRange::around(double lowest_m, double highest_m) {
    HeightRange range{.step_m = 1.0 / 64};
    while (range.step_m * max_step < highest_m - lowest_m + 2 * spare_height_m) range.step_m *= 2;
    // Whole metres are whole steps, so integer sources and sea level are stored exactly.
    const double unit_m = std::max(1.0, range.step_m);
    range.low_m = std::round((lowest_m + highest_m - range.step_m * max_step) / 2 / unit_m) * unit_m;
    return range;
}

Area WorldShape::extent() const {
    return size ? Area{0, 0, size->x_m, size->z_m} : Area::around({}, max_coordinate_m);
}

int WorldShape::top_level() const {
    const double wanted_m = size ? std::min(root_tile_m, std::max(size->x_m, size->z_m)) : root_tile_m;
    int level = 0;
    while (tile_m(level) < wanted_m) ++level;
    return level;
}

bool WorldShape::holds(TileKey key) const {
    return key.level >= 0 && key.level <= top_level() && tiles_over(extent(), key.level).contains(key.x, key.z);
}

SampleRect WorldShape::tiles_over(const Area& area, int level) const {
    const Area inside = area.overlap(extent());
    if (inside.empty()) return {};
    const double side_m = tile_m(level);
    const auto first = [&](double m) { return int(std::floor(m / side_m)); };
    const auto last = [&](double m) { return int(std::ceil(m / side_m - border_slack_tiles)) - 1; };
    return {first(inside.west_m), first(inside.north_m), last(inside.east_m), last(inside.south_m)};
}

TileKey WorldShape::tile_at(GroundPos place, int level) const {
    const SampleRect all = tiles_over(extent(), level);
    const auto index = [&](double m, int first, int last) {
        return int(std::clamp(std::floor(m / tile_m(level)), double(first), double(last)));
    };
    return {level, index(place.x_m, all.west, all.east), index(place.z_m, all.north, all.south)};
}

Result<> check_place(GroundPos place, double reach_m, const WorldShape& shape) {
    if (shape.extent().distance_m(place) <= reach_m) return {};
    return fail("{},{} is outside the world, which runs from {}", place.x_m, place.z_m, describe(shape.extent()));
}

std::string describe(const Area& area) {
    return fmt::format("{:.0f},{:.0f} to {:.0f},{:.0f}", area.west_m, area.north_m, area.east_m, area.south_m);
}

}  // namespace fellwalk
