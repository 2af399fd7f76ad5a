#include "world/imported/summaries.hpp"

#include <tbb/parallel_for.h>

#include "world/imported/resampling.hpp"
#include "world/tiles/surface.hpp"

namespace fellwalk {
namespace {

struct Summariser {
    const ImportedMap& map;
    BlockCache& blocks;
    const BlockSink& sink;
    const std::function<void(double)>& advance;
    int leaf_level = map.source_level();
    double leaf_share = 1.0 / double(map.shape.tiles_over(map.shape.extent(), leaf_level).count());

    Tile leaf(TileKey key) const {
        Tile tile{.key = key, .heights = resample_heights(map, blocks, key.level, key.samples())};
        // The invented detail below moves the ground less than the source's last level does.
        if (key.level > 0) tile.stop_errors.fill(uint16_t(displacement_from_parent(tile.heights, key.samples()) / 2));
        advance(leaf_share);
        return tile;
    }

    Tile from_children(TileKey key) const {
        std::array<Tile, 4> children;
        tbb::parallel_for(0, 4, [&](int quadrant) {
            if (map.shape.holds(key.child(quadrant))) children[quadrant] = branch(key.child(quadrant));
        });
        Tile tile{.key = key, .heights = Heights(key.samples())};
        SampleRect covered;
        for (int quadrant = 0; quadrant < 4; ++quadrant) {
            const Tile& child = children[quadrant];
            if (child.heights.empty()) continue;
            tile.stop_errors[quadrant] = parent_stop_error(child);
            tile.heights.paste(Heights::from(child.key.samples_in_parent(),
                                             [&](int x, int z) { return child.heights(2 * x, 2 * z); }));
            covered = covered.united(child.key.samples_in_parent());
        }
        if (covered == key.samples()) return tile;
        const Heights inside = tile.heights.cropped(covered);
        tile.heights = Heights::from(key.samples(), [&](int x, int z) { return inside.clamped(x, z); });
        return tile;
    }

    Tile branch(TileKey key) const {
        Tile tile = key.level == leaf_level ? leaf(key) : from_children(key);
        const bool is_stored = key.level >= map.stored_level();
        if (is_stored || key.level > leaf_level)
            sink({Layer::summary, key}, pack_block({is_stored ? tile.heights : Heights{}, tile.stop_errors}));
        return tile;
    }
};

}  // namespace

void store_summaries(const ImportedMap& map, BlockCache& blocks, const BlockSink& sink,
                     const std::function<void(double)>& advance) {
    const int top = map.shape.top_level();
    if (top <= map.source_level() && top < map.stored_level())
        return advance(1);  // No tile is coarser than the source.
    const Summariser summariser{map, blocks, sink, advance};
    const SampleRect roots = map.shape.tiles_over(map.shape.extent(), top);
    tbb::parallel_for(0, int(roots.count()), [&](int index) {
        summariser.branch({top, index % roots.width(), index / roots.width()});
    });
}

}  // namespace fellwalk
