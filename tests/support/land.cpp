#include "tests/support/land.hpp"

#include <mutex>
#include <utility>

#include "world/edit/brushes.hpp"
#include "world/packing/height_packing.hpp"
#include "world/sources/spawn.hpp"
#include "world/walk.hpp"

namespace fellwalk {

Heights FormulaSource::heights(int level, const SampleRect& rect) const {
    const double cell_m = shape_.cell_m(level);
    return Heights::from(rect, [&](int x, int z) { return shape_.range.step(height_(x * cell_m, z * cell_m)); });
}

Landscape FormulaSource::landscape(int level, const SampleRect& rect) const {
    const double cell_m = shape_.cell_m(level);
    return {heights(level, rect), {Splat::from(rect, [&](int x, int z) { return weights_(x * cell_m, z * cell_m); })}};
}

TilePyramid whole_pyramid(const Source& source) {
    TilePyramid tiles(source.shape());
    std::mutex inserting;
    make_pyramid(source, [&](Tile tile) {
        const std::scoped_lock lock(inserting);
        tiles.insert(std::make_shared<const Tile>(std::move(tile)));
        return true;
    });
    return tiles;
}

void fetch_view(TilePyramid& tiles, const Source& source, WorldPos eye, const Detail& detail, bool only_to_play) {
    for (uint64_t revision = tiles.revision() - 1; std::exchange(revision, tiles.revision()) != tiles.revision();) {
        for (const WantedTile& wanted : plan_view(tiles, {eye}, detail)) {
            if (tiles.find(wanted.key) != nullptr || (only_to_play && !wanted.needed_to_play)) continue;
            tiles.insert(std::make_shared<const Tile>(make_tile(source, wanted.key)));
        }
    }
}

Result<Edited> edit_pyramid(TilePyramid& tiles, const std::vector<Edit>& edits) {
    Canvas canvas(tiles.shape(), [&](TileKey key) -> Result<TilePtr> { return tiles.find(key)->tile; });
    for (const Edit& edit : edits) {
        if (const Result<> applied = apply_edit(canvas, edit); !applied) return fail(applied);
    }
    Edited edited{.samples_clamped = canvas.samples_clamped()};
    return std::move(canvas).finish().map([&](const std::vector<ChangedTile>& changed) {
        for (const ChangedTile& tile : changed) {
            edited.changed.push_back(tile.after.key);
            tiles.insert(std::make_shared<const Tile>(tile.after));
        }
        return edited;
    });
}

double height_at(const TilePyramid& tiles, double x_m, double z_m) {
    return tiles.ground_at({x_m, z_m}).value().height_m;
}

WorldPos eye_at_spawn(const Source& source) {
    const GroundPos place = choose_spawn(source).place;
    TilePyramid tiles(source.shape());
    tiles.insert(std::make_shared<const Tile>(make_tile(source, source.shape().tile_at(place, 0))));
    return {place.x_m, height_at(tiles, place.x_m, place.z_m) + eye_height_m, place.z_m};
}

bool is_consistent(const TilePyramid& tiles) {
    return std::ranges::all_of(tiles.tiles(), [&](const auto& entry) {
        const Tile& tile = *entry.second.tile;
        const TileKey key = tile.key;
        for (const TileKey beside : {TileKey{key.level, key.x + 1, key.z}, TileKey{key.level, key.x, key.z + 1}}) {
            const HeldTile* other = tiles.find(beside);
            const SampleRect edge = key.samples().overlap(beside.samples());
            if (other == nullptr) continue;
            const auto agree = [&](const auto& one, const auto& another) {
                return one.cropped(edge) == another.cropped(edge);
            };
            if (!agree(tile.heights, other->tile->heights) || !agree(tile.water, other->tile->water)) return false;
            for (int index = 0; index < max_splat_images; ++index) {
                if (!agree(splat_of(tile, index), splat_of(*other->tile, index))) return false;
            }
        }
        const HeldTile* parent = tiles.find(key.parent());
        return parent == nullptr ||
               even_samples(tile.heights) == parent->tile->heights.cropped(key.samples_in_parent());
    });
}

}  // namespace fellwalk
