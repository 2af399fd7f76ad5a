// A real client and server, with the land as baked meshes.
#include "tests/support/checks.hpp"
#include "tests/support/visit.hpp"
#include "world/baking/bake.hpp"

namespace fellwalk {
namespace {

constexpr GroundPos start{64, 64};  // The middle of a tile.

VisitOptions as_meshes(CacheSettings cache = {}) {
    VisitOptions options{.start = start, .cache = std::move(cache)};
    options.view.terrain = TerrainForm::mesh;
    return options;
}

std::vector<TileKey> held_as(const Visit& visit, TerrainForm form) {
    std::vector<TileKey> keys;
    for (const auto& [key, held] : visit.session.tiles().tiles()) {
        if (held.tile->form() == form) keys.push_back(key);
    }
    return keys;
}

// Each tile is the file's own, or what the file's bakes to.
bool agrees_with(const Visit& visit, const ServedWorld& world) {
    const std::unique_ptr<WorldFile> file = world.open();
    return std::ranges::all_of(visit.session.tiles().tiles(), [&](const auto& entry) {
        const Tile &held = *entry.second.tile, real = *must(file->read(entry.first));
        if (held.form() == TerrainForm::images) return held == real;
        Tile baked = bake(real, bake_error(file->info().shape, real.key.level));
        baked.mesh = held.mesh;  // Packing changes its order.
        return held == baked;
    });
}

}  // namespace

TEST_CASE("with meshes, only the land near the player has real heights, and walking agrees to the bit") {
    const ServedWorld world;
    Visit visit(world, as_meshes());
    visit.settle();
    CHECK(held_as(visit, TerrainForm::images) == std::vector<TileKey>{{0, 0, 0}});
    REQUIRE(visit.session.tiles().find({0, 1, 0}) != nullptr);
    CHECK_FALSE(visit.session.tiles().ground_at({140, 64}));

    // Onto land that came as a mesh.
    visit.run_until([&] { return visit.feet().x_m > 135; }, {.east = WalkInput::full, .run = true, .fly = true});
    visit.run_ticks(30, {.south = WalkInput::full});
    visit.settle();
    CHECK(visit.session.tiles().ground_at({140, 64}));
    CHECK(visit.session.last_snapshot().value().state == visit.session.player().state());
    CHECK(visit.session.player().largest_correction_m() == 0);
    CHECK(std::ranges::max(held_as(visit, TerrainForm::images)).level == 0);
    CHECK(agrees_with(visit, world));
}

TEST_CASE("an edit and its undoing reach a mesh client, and a stored mesh never outlives its land") {
    ServedWorld world;
    Visit visit(world, as_meshes());
    visit.settle();
    const auto height_m = [](const Visit& by) { return by.session.tiles().best_ground_at({140, 64}).value().height_m; };
    const auto follow = [&](const Command& command) {
        const int64_t revision = world.edit_file(command).revision;
        visit.run_until([&] { return visit.session.progress().revision >= revision; });
        visit.settle();
    };
    const double before_m = height_m(visit);
    const Command raise = ApplyEdits{{Brush{BrushKind::raise, {140, 64}, 30, 20}}};
    follow(raise);
    CHECK(std::abs(height_m(visit) - before_m - 20) <= 0.25);
    CHECK(agrees_with(visit, world));
    follow(Undo{});
    CHECK(height_m(visit) == before_m);

    world.server.reset();
    world.edit_file(raise);
    world.restart();
    Visit later(world, as_meshes());
    later.settle();
    CHECK(std::abs(height_m(later) - before_m - 20) <= 0.25);
}

TEST_CASE("a mesh is baked once: later clients get the stored one, or find it in their cache") {
    ServedWorld world;
    const VisitOptions cached = as_meshes({world.folder / "cache.sqlite"});
    Visit(world, cached).settle();
    Visit again(world, cached);
    again.settle();
    CHECK(again.session.progress().downloads == 0);

    // Were the server to bake again, it would not come up with this error.
    const TileKey key{0, 1, 0};
    const std::unique_ptr<WorldFile> file = world.open();
    const Hash source = file->tiles(TerrainForm::mesh).find(key).value().packed.value().mesh.value().source;
    must(file->database().write(Durability::durable, [&] {
        return file->make(key).map([&](const Tile& tile) {
            file->tiles(TerrainForm::mesh).keep(key, pack_baked_tile(bake(tile, 77), source));
        });
    }));
    world.restart();
    Visit second(world, as_meshes());
    second.settle();
    CHECK(second.session.tiles().find(key)->tile->mesh.error == 77);
}

TEST_CASE("a world's default form applies at once to the clients that do not choose") {
    const ServedWorld world;
    VisitOptions choosing{.start = start};
    choosing.view.terrain = TerrainForm::images;
    Visit chooser(world, choosing), follower(world, {.start = start});
    follower.settle();
    CHECK(held_as(follower, TerrainForm::mesh).empty());

    ChangeOutdoors change;
    change.outdoors = change.based_on = world.open()->outdoors();
    change.outdoors.terrain = TerrainForm::mesh;
    world.edit_file(change);
    for (Visit* visit : {&chooser, &follower}) {
        visit->run_until([&] { return visit->session.outdoors().terrain == TerrainForm::mesh; });
        visit->settle();
    }
    CHECK(held_as(chooser, TerrainForm::mesh).empty());
    CHECK(held_as(follower, TerrainForm::images).size() == 1);
}

}  // namespace fellwalk
