#include "world/tiles/surface.hpp"

#include "world/world_shape.hpp"

namespace fellwalk {

SurfacePoint surface_at(const Heights& heights, double x, double z) {
    const SampleRect& rect = heights.rect();
    const int west = std::clamp(int(std::floor(x)), rect.west, rect.east - 1);
    const int north = std::clamp(int(std::floor(z)), rect.north, rect.south - 1);
    const double u = x - west, v = z - north;
    const double nw = heights(west, north), ne = heights(west + 1, north);
    const double sw = heights(west, north + 1), se = heights(west + 1, north + 1);

    // Each triangle has one side along x and one along z, which give its two slopes.
    const bool diagonal_from_nw = ((west + north) & 1) == 0;
    const bool has_north_side = diagonal_from_nw ? u >= v : u + v <= 1;
    const bool has_west_side = diagonal_from_nw != has_north_side;
    const double rise_east = has_north_side ? ne - nw : se - sw;
    const double rise_south = has_west_side ? sw - nw : se - ne;
    const double height = diagonal_from_nw ? nw + rise_east * u + rise_south * v  //
                                           : ne + rise_east * (u - 1) + rise_south * v;
    return {height, rise_east, rise_south};
}

std::optional<double> water_surface_at(const Heights& water, double x, double z) {
    if (water.empty()) return std::nullopt;
    const SampleRect& rect = water.rect();
    const int west = std::clamp(int(std::floor(x)), rect.west, rect.east - 1);
    const int north = std::clamp(int(std::floor(z)), rect.north, rect.south - 1);
    // Summed as differences from one corner, so that a lake is exactly level.
    double first = 0, rise = 0, total = 0;
    for_each_sample({west, north, west + 1, north + 1}, [&](int at_x, int at_z) {
        if (water(at_x, at_z) == 0) return;
        if (first == 0) first = water(at_x, at_z);
        const double weight = (1 - std::abs(x - at_x)) * (1 - std::abs(z - at_z));
        rise += weight * (water(at_x, at_z) - first);
        total += weight;
    });
    return total > 0 ? std::optional(first + rise / total) : std::nullopt;
}

int displacement_from_parent(const Heights& heights, const SampleRect& rect) {
    int doubled = 0;
    for_each_sample(rect,
                    [&](int x, int z) { doubled = std::max(doubled, std::abs(doubled_displacement(heights, x, z))); });
    return (doubled + 1) / 2;
}

uint16_t parent_stop_error(const Tile& tile) {
    const int bound = displacement_from_parent(tile.heights, tile.key.samples()) + std::ranges::max(tile.stop_errors);
    return uint16_t(std::min(bound, max_step));
}

}  // namespace fellwalk
