#include "world/sources/source.hpp"

#include <tbb/parallel_for.h>

#include "world/tiles/surface.hpp"

namespace fellwalk {
namespace {

Tile tile_without_errors(const Source& source, TileKey key) {
    Landscape land = source.landscape(key.level, key.samples());
    Tile tile{.key = key,
              .heights = std::move(land.heights),
              .splats = std::move(land.splats),
              .water = std::move(land.water),
              .objects = std::move(land.objects),
              .cover = std::move(land.cover)};
    drop_default_images(tile);
    return tile;
}

// Returns the error of stopping at the tile's parent.
uint16_t make_branch(const Source& source, TileKey key, const std::function<bool(Tile)>& keep,
                     std::atomic<bool>& going) {
    if (!going) return 0;
    StopErrors errors{};
    tbb::parallel_for(0, 4, [&](int quadrant) {
        if (source.shape().holds(key.child(quadrant)))
            errors[quadrant] = make_branch(source, key.child(quadrant), keep, going);
    });
    Tile tile = tile_without_errors(source, key);
    tile.stop_errors = errors;
    const uint16_t error = parent_stop_error(tile);
    if (!keep(std::move(tile))) going = false;
    return error;
}

}  // namespace

Tile make_tile(const Source& source, TileKey key) {
    Tile tile = tile_without_errors(source, key);
    if (key.level == 0) return tile;
    for (int quadrant = 0; quadrant < 4; ++quadrant) {
        // Each finer level moves fractal ground about half as far as the last, and seldom the same way.
        const int displacement = displacement_from_parent(tile.heights, key.child(quadrant).samples_in_parent());
        tile.stop_errors[quadrant] = uint16_t((2 * displacement + 2) / 3);
    }
    return tile;
}

bool make_pyramid(const Source& source, const std::function<bool(Tile)>& keep) {
    std::atomic<bool> going = true;
    const int top = source.shape().top_level();
    for_each_sample(source.shape().tiles_over(source.shape().extent(), top), [&](int x, int z) {
        make_branch(source, {top, x, z}, keep, going);
    });
    return going;
}

}  // namespace fellwalk
