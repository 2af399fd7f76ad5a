#include "world/tiles/tile_pyramid.hpp"

#include "world/tiles/surface.hpp"

namespace fellwalk {
namespace {

Box quadrant_bounds(const Tile& tile, int quadrant, const WorldShape& shape) {
    const TileKey child = tile.key.child(quadrant);
    uint16_t low = max_step, high = 0;
    for_each_sample(child.samples_in_parent(), [&](int x, int z) {
        low = std::min(low, tile.heights(x, z));
        high = std::max(high, tile.heights(x, z));
    });
    return {shape.area_of(child).overlap(shape.extent()), shape.range.metres(low), shape.range.metres(high)};
}

}  // namespace

const HeldTile* TilePyramid::find(TileKey key) const {
    const auto found = tiles_.find(key);
    return found == tiles_.end() ? nullptr : &found->second;
}

void TilePyramid::insert(TilePtr tile) {
    HeldTile& held = tiles_[tile->key];
    for (int quadrant = 0; quadrant < 4; ++quadrant) held.quadrants[quadrant] = quadrant_bounds(*tile, quadrant, shape_);
    held.revision = ++revision_;
    held.tile = std::move(tile);
}

void TilePyramid::erase(TileKey key) {
    revision_ += tiles_.erase(key);
}

std::optional<Ground> TilePyramid::ground_at(GroundPos place) const {
    const GroundPos inside = shape_.extent().nearest(place);
    const HeldTile* held = find(shape_.tile_at(inside, 0));
    if (held == nullptr) return std::nullopt;
    const SurfacePoint point =
        surface_at(held->tile->heights, inside.x_m / shape_.spacing_m, inside.z_m / shape_.spacing_m);
    const double slope_unit = shape_.range.step_m / shape_.spacing_m;
    return Ground{shape_.range.metres(point.height), point.rise_east * slope_unit, point.rise_south * slope_unit};
}

}  // namespace fellwalk
