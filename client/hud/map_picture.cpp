#include "client/hud/map_picture.hpp"

#include <tbb/task_arena.h>

#include "world/tiles/relief_map.hpp"

namespace fellwalk {
namespace {

constexpr double check_interval_s = 1.5;

constexpr Rgba uncharted{46, 61, 68, 255};

Image draw_held(const WorldShape& shape, const std::vector<TilePtr>& held, const Area& area, double pixel_m,
                const Outdoors& outdoors) {
    TilePyramid tiles(shape);
    for (const TilePtr& tile : held) tiles.insert(tile);
    // On one core, which leaves the others to the game.
    Image map = tbb::task_arena(1).execute([&] { return draw_relief(tiles, area, pixel_m, outdoors); });
    const Area extent = shape.extent();
    for_each_sample(map.rect(), [&](int column, int row) {
        const GroundPos place{area.west_m + (column + 0.5) * pixel_m, area.north_m + (row + 0.5) * pixel_m};
        if (!extent.contains(place) || tiles.finest_tile_at(place) == nullptr) map(column, row) = uncharted;
    });
    return map;
}

}  // namespace

void MapPicture::follow(const Session& session, const Area& wanted, double pixel_m, double elapsed_s) {
    if (const std::optional<Image> drawn = worker_.take()) {
        texture_ = make_picture(*drawn);
        area_ = next_area_;
    }
    since_check_s_ += elapsed_s;
    const bool has_moved = wanted.centre() != next_area_.centre() || wanted.east_m != next_area_.east_m;
    if (worker_.is_busy() || (!has_moved && since_check_s_ < check_interval_s)) return;
    since_check_s_ = 0;

    // Tiles never change once made, so the worker can share them.
    const WorldShape& shape = session.tiles().shape();
    const int finest = level_for_pixels(shape, pixel_m);
    std::vector<TilePtr> held;
    uint64_t signature = session.outdoors_revision();
    for (const auto& [key, tile] : session.tiles().tiles()) {
        if (key.level < finest || shape.area_of(key).overlap(wanted).empty()) continue;
        held.push_back(tile.tile);
        signature += tile.revision;
    }
    if (std::exchange(next_signature_, signature) == signature && !has_moved) return;
    next_area_ = wanted;
    worker_.start([shape, held = std::move(held), wanted, pixel_m, outdoors = session.outdoors()] {
        return draw_held(shape, held, wanted, pixel_m, outdoors);
    });
}

}  // namespace fellwalk
