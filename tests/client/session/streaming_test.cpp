#include <random>

#include "tests/support/checks.hpp"
#include "tests/support/land.hpp"
#include "tests/support/visit.hpp"

namespace fellwalk {

TEST_CASE("the default world is playable in 400 KB, complete in 4 MB, and a second visit costs under 5% of that") {
    const ServedWorld world = default_world();
    const VisitOptions options{.cache = {world.folder / "cache.sqlite"}, .view = {}};
    uint64_t first_bytes = 0;
    {
        Visit first(world, options);
        first.settle();
        CHECK(first.matches(world));
        CHECK(first.session.first_playable()->bytes <= 400'000);
        CHECK((first_bytes = first.session.first_complete()->bytes) <= 4'000'000);
    }
    Visit second(world, options);
    second.settle();
    CHECK(second.matches(world));
    CHECK(second.session.progress().downloads == 0);
    CHECK(second.session.first_complete()->bytes <= first_bytes / 20);
}

TEST_CASE(
    "prediction agrees with the server to the bit, near the origin and 10,000 km out, on a clean link and a bad one") {
    const ServedWorld world;
    for (const VisitOptions& options :
         {VisitOptions{.start = GroundPos{-2, 1}}, VisitOptions{.start = GroundPos{1e7, -1e7}},
          VisitOptions{.link = LinkConditions{.round_trip_ms = 150, .jitter_ms = 20, .loss_percent = 5}}}) {
        Visit visit(world, options);
        visit.run_ticks(1);
        const GroundPos start = visit.feet().ground();
        if (options.start) CHECK(start == *options.start);
        visit.run_ticks(20, {.east = 100, .up = 60, .south = -40, .fly = true});
        visit.run_ticks(30, {.east = -30, .south = 127, .run = true, .jump = true});
        visit.settle();
        CHECK(distance_m(visit.feet().ground(), start) > 5);
        CHECK(visit.session.last_snapshot()->state == visit.session.player().state());
        CHECK(visit.session.player().largest_correction_m() == 0);
    }
}

TEST_CASE("after a teleport, a player whose land is late is held, is told why, and then stands on it") {
    const ServedWorld world;
    Visit visit(world, {.link = LinkConditions{}});
    visit.settle();
    visit.link->set_conditions({.round_trip_ms = 600});
    visit.session.teleport({{50'000, 50'000}});
    visit.run_until([&] { return visit.session.player().has_begun(); });
    const int ticks_before = visit.ticks_run;
    visit.run_until([&] {
        if (visit.session.tiles().ground_at({50'000, 50'000})) return true;
        REQUIRE(visit.session.state() == SessionState::waiting_for_land);
        REQUIRE(visit.ticks_run == ticks_before);
        return false;
    });
    visit.run_ticks(5);
    CHECK(visit.feet().y_m == height_at(visit.session.tiles(), 50'000, 50'000));
}

TEST_CASE("after 500 quick teleports no tile is missing, and the server has skipped most of the land passed over") {
    const ServedWorld world;
    Visit visit(world);
    visit.settle();
    std::mt19937 random(1);
    for (int count = 0; count < 500; ++count) {
        visit.session.teleport({{double(random() % 400'000), double(random() % 400'000)}});
        visit.run_until([&, frames = count % 8]() mutable { return frames-- == 0; });
    }
    visit.settle();
    CHECK(visit.session.tiles().ground_at(visit.feet().ground()));
    CHECK(visit.matches(world));
    CHECK(world.server->tiles_loaded() < 500 * int64_t(visit.session.progress().wanted) / 4);
}

TEST_CASE("with memory too small for the view, traffic still stops when the player does") {
    const ServedWorld world;
    View cramped = small_view;
    cramped.max_tiles = 30;
    Visit visit(world, {.view = cramped});
    for (int leg = 0; leg < 6; ++leg) {
        visit.run_ticks(10 + 4 * leg, {.east = int8_t(127 * std::cos(leg * 1.5)),
                                       .south = int8_t(127 * std::sin(leg * 1.5)),
                                       .run = true,
                                       .fly = true});
        CHECK(visit.session.tiles().tiles().size() <= cramped.max_tiles);
    }
    visit.run_ticks(2, {.fly = true});
    visit.settle();
    const int64_t downloads = visit.session.progress().downloads;
    visit.run_ticks(40, {.fly = true});
    CHECK(visit.session.progress().downloads == downloads);
    CHECK(visit.session.tiles().ground_at(visit.feet().ground()));
}

TEST_CASE("a client says that the connection dropped, reconnects by itself, and carries on where it was") {
    ServedWorld world;
    Visit visit(world);
    visit.run_ticks(30, {.east = 127, .run = true});
    visit.settle();
    const WorldPos place = visit.feet();
    const int64_t downloads = visit.session.progress().downloads;
    world.server.reset();
    visit.run_until([&] { return visit.session.state() == SessionState::reconnecting; });
    world.restart();
    visit.settle();
    CHECK(visit.feet() == place);
    CHECK(visit.session.progress().downloads == downloads);
    visit.run_ticks(10, {.east = 127});
    CHECK(visit.feet().x_m > place.x_m);
}

TEST_CASE("a server that forbids flight ignores a stranger's start, teleports and flying") {
    const ServedWorld world({}, {.allow_flight = false});
    Visit visit(world, {.start = GroundPos{9'000, 9'000}});
    visit.run_ticks(10, {.up = 127, .fly = true});
    visit.session.teleport({{5'000, 5'000}});
    visit.settle();
    CHECK(visit.feet().ground() == visit.session.welcome().world.spawn.place);
    CHECK(visit.session.player().state().on_ground);
}

TEST_CASE("a server with another key is refused") {
    ServedWorld world;
    world.server_identity = Identity::generate();
    Visit visit(world);
    CHECK_THROWS_WITH(visit.settle(), doctest::Contains("unexpected key"));
}

}  // namespace fellwalk
