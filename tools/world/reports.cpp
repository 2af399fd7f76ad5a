#include "tools/world/reports.hpp"

#include <fmt/chrono.h>
#include <nlohmann/json.hpp>

#include "world/tiles/tile_pyramid.hpp"

namespace fellwalk {

void print_info(const WorldInfo& world, bool as_json) {
    const WorldShape& shape = world.shape;
    if (as_json) {
        using Json = nlohmann::ordered_json;
        const Json info{{"source", world.source},
                        {"spacing_m", shape.spacing_m},
                        {"size_m", shape.size ? Json{shape.size->x_m, shape.size->z_m} : Json()},
                        {"height_range_m", {shape.range.low_m, shape.range.high_m()}},
                        {"height_step_m", shape.range.step_m},
                        {"levels", shape.top_level() + 1},
                        {"start_m", {world.spawn.place.x_m, world.spawn.place.z_m}},
                        {"revision", world.revision}};
        return fmt::print("{}\n", info.dump(2, ' ', false, Json::error_handler_t::replace));
    }
    fmt::print(
        "Source    {}\nSize      {}\nSpacing   {:.6g} m, in {} levels\nHeights   {} to {:.3f} m, in steps of {} "
        "m\nStart     {:.1f},{:.1f}\nRevision  {}\n",
        world.source, shape.size ? fmt::format("{:.1f} x {:.1f} m", shape.size->x_m, shape.size->z_m) : "endless",
        shape.spacing_m, shape.top_level() + 1, shape.range.low_m, shape.range.high_m(), shape.range.step_m,
        world.spawn.place.x_m, world.spawn.place.z_m, world.revision);
}

Result<> print_height(WorldAccess& world, GroundPos place) {
    const WorldShape& shape = world.info().shape;
    // Half a cell of slack lets a corner that was worked out from rounded figures still count as inside.
    return check_place(place, shape.spacing_m / 2, shape).and_then([&] {
        return world.read_tiles(std::array{shape.tile_at(place, 0)}, [&](const Tile& tile) {
            TilePyramid tiles(shape);
            tiles.insert(std::make_shared<const Tile>(tile));
            fmt::print("{:.3f}\n", tiles.ground_at(place)->height_m);
            return Result<>{};
        });
    });
}

Result<> print_log(WorldAccess& world, size_t limit) {
    for (ReadLog page; limit > 0;) {
        const Result<Outcome> outcome = world.execute(page);
        if (!outcome) return fail(outcome);
        for (const LogEntry& entry : std::span(outcome->log).first(std::min(limit, outcome->log.size()))) {
            fmt::print("{:>5}  {:%Y-%m-%d %H:%M:%S}  {}  {}\n", entry.revision, fmt::localtime(entry.time_ms / 1000),
                       entry.author, entry.summary);
            page.before = entry.revision;
            --limit;
        }
        if (outcome->revision == 0) fmt::print(stderr, "The world has not been edited.\n");
        if (outcome->log.size() < max_log_page) break;
    }
    return {};
}

Result<> print_editors(WorldAccess& world) {
    return world.execute(ListEditors{}).map([](const Outcome& outcome) {
        for (const Editor& editor : outcome.editors) fmt::print("{}  {}\n", editor.key.text(), editor.name);
    });
}

void print_outcome(const Outcome& outcome, const WorldShape& shape) {
    if (outcome.tiles_changed > 0) {
        fmt::print("Revision {}: {} tiles changed\n", outcome.revision, outcome.tiles_changed);
    } else if (outcome.outdoors_changed) {
        fmt::print("Revision {}: the outdoors changed\n", outcome.revision);
    } else {
        fmt::print("Revision {}: nothing changed\n", outcome.revision);
    }
    if (outcome.samples_clamped > 0) {
        fmt::print(stderr, "{} heights were clamped to the world's range, {} to {:.3f} m\n", outcome.samples_clamped,
                   shape.range.low_m, shape.range.high_m());
    }
}

}  // namespace fellwalk
