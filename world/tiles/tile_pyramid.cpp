#include "world/tiles/tile_pyramid.hpp"

#include <utility>

#include "world/tiles/objects.hpp"
#include "world/tiles/surface.hpp"

namespace fellwalk {
namespace {

Box quadrant_bounds(const Tile& tile, int quadrant, const WorldShape& shape) {
    const TileKey child = tile.key.child(quadrant);
    uint16_t low = max_step, high = 0, water = 0;
    for_each_sample(child.samples_in_parent(), [&](int x, int z) {
        low = std::min(low, tile.heights(x, z));
        high = std::max(high, tile.heights(x, z));
        if (!tile.water.empty()) water = std::max(water, tile.water(x, z));
    });
    const int error = tile.stop_errors[quadrant];
    return {shape.area_of(child).overlap(shape.extent()), shape.range.metres(low - error),
            shape.range.metres(std::max<int>(high + error, water))};
}

SampleRect blocks_of(const SampleRect& samples) {
    constexpr int shift = HeldTile::block_shift;
    return {samples.west >> shift, samples.north >> shift, samples.east >> shift, samples.south >> shift};
}

// An empty image is all `blank`.
template <class T>
void mark_changes(HeldTile& held, const Grid<T>& before, const Grid<T>& after, T blank = {}) {
    if (before.empty() && after.empty()) return;
    if (before.empty()) return mark_changes(held, Grid<T>(after.rect(), blank), after);
    if (after.empty()) return mark_changes(held, before, Grid<T>(before.rect(), blank));
    for_each_sample(changed_samples(before, after), [&](int x, int z) {
        if (before(x, z) == after(x, z)) return;
        held.block_revisions(x >> HeldTile::block_shift, z >> HeldTile::block_shift) = held.revision;
    });
}

}  // namespace

uint64_t HeldTile::revision_over(const SampleRect& samples) const {
    uint64_t newest = 0;
    for_each_sample(blocks_of(samples).overlap(block_revisions.rect()),
                    [&](int x, int z) { newest = std::max(newest, block_revisions(x, z)); });
    return newest;
}

SampleRect HeldTile::changed_since(uint64_t since) const {
    SampleRect changed;
    for_each_sample(block_revisions.rect(), [&](int x, int z) {
        constexpr int side = 1 << block_shift;
        if (block_revisions(x, z) > since)
            changed = changed.united({x * side, z * side, (x + 1) * side - 1, (z + 1) * side - 1});
    });
    return changed.overlap(tile->key.samples());
}

const HeldTile* TilePyramid::find(TileKey key) const {
    const auto found = tiles_.find(key);
    return found == tiles_.end() ? nullptr : &found->second;
}

void TilePyramid::insert(TilePtr tile) {
    HeldTile& held = tiles_[tile->key];
    for (int quadrant = 0; quadrant < 4; ++quadrant)
        held.quadrants[quadrant] = quadrant_bounds(*tile, quadrant, shape_);
    held.revision = ++revision_;
    const TilePtr old = std::exchange(held.tile, std::move(tile));
    // A baked triangle can reach across the whole tile, and so can any change to it.
    if (!old || old->form() == TerrainForm::mesh || held.tile->form() == TerrainForm::mesh) {
        held.block_revisions = Grid<uint64_t>(blocks_of(held.tile->key.samples()), held.revision);
        return;
    }
    mark_changes(held, old->heights, held.tile->heights);
    for (size_t index = 0; index < std::max(old->splats.size(), held.tile->splats.size()); ++index)
        mark_changes(held, splat_of(*old, index), splat_of(*held.tile, index));
    mark_changes(held, old->water, held.tile->water);
    mark_changes(held, old->objects, held.tile->objects);
    mark_changes(held, old->cover, held.tile->cover, no_cover);
}

void TilePyramid::erase(TileKey key) {
    revision_ += tiles_.erase(key);
}

const Tile* TilePyramid::exact_tile(int x, int z) const {
    const HeldTile* held = find({0, x, z});
    return held != nullptr && held->tile->form() == TerrainForm::images ? held->tile.get() : nullptr;
}

std::optional<Ground> TilePyramid::ground_at(GroundPos place) const {
    const TileKey key = shape_.tile_at(place, 0);
    const Tile* tile = exact_tile(key.x, key.z);
    return tile != nullptr ? std::optional(ground_on(*tile, place)) : std::nullopt;
}

const Tile* TilePyramid::finest_tile_at(GroundPos place) const {
    for (TileKey key = shape_.tile_at(place, 0); key.level <= max_level; key = key.parent()) {
        if (const HeldTile* held = find(key)) return held->tile.get();
    }
    return nullptr;
}

std::optional<Ground> TilePyramid::best_ground_at(GroundPos place) const {
    const Tile* tile = finest_tile_at(place);
    return tile != nullptr ? std::optional(ground_on(*tile, place)) : std::nullopt;
}

std::optional<double> TilePyramid::water_m_at(GroundPos place, const Outdoors& outdoors) const {
    const std::optional<double> level_m = water_level_m_at(place, outdoors);
    const std::optional<Ground> ground = level_m ? best_ground_at(place) : std::nullopt;
    return ground && level_m > ground->height_m ? level_m : std::nullopt;
}

std::optional<double> TilePyramid::water_level_m_at(GroundPos place, const Outdoors& outdoors) const {
    const Tile* tile = finest_tile_at(place);
    if (tile == nullptr) return std::nullopt;
    const GroundPos inside = shape_.extent().nearest(place);
    const double cell_m = shape_.cell_m(tile->key.level);
    std::optional<double> surface_m = outdoors.sea_level_m;
    if (const std::optional<double> step = water_surface_at(tile->water, inside.x_m / cell_m, inside.z_m / cell_m))
        surface_m = std::max(surface_m, std::optional(shape_.range.metres(*step)));
    return surface_m;
}

Ground TilePyramid::ground_on(const Tile& tile, GroundPos place) const {
    const GroundPos inside = shape_.extent().nearest(place);
    const double cell_m = shape_.cell_m(tile.key.level), slope_unit = shape_.range.step_m / cell_m;
    const SurfacePoint point = surface_at(tile.heights, inside.x_m / cell_m, inside.z_m / cell_m);
    return {shape_.range.metres(point.height), point.rise_east * slope_unit, point.rise_south * slope_unit};
}

}  // namespace fellwalk
