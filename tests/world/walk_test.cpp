#include "world/walk.hpp"

#include <rapidcheck.h>

#include "tests/support/checks.hpp"
#include "tests/support/land.hpp"
#include "world/tiles/ray_cast.hpp"

namespace fellwalk {
namespace {

constexpr WalkInput east{.east = WalkInput::full};

TilePyramid land(const HeightAt& height) {
    return whole_pyramid(FormulaSource(finite_shape(256), height));
}

WalkState after(double seconds, WalkState state, WalkInput input, const TilePyramid& tiles) {
    for (int tick = 0; tick < seconds * ticks_per_second; ++tick)
        state = step_walk(state, input, tiles).value_or(state);
    return state;
}

// Four generated tiles around the origin.
TilePyramid around_origin() {
    const std::unique_ptr<Source> source = must(make_diamond_square({}));
    TilePyramid tiles(source->shape());
    for_each_sample({-1, -1, 0, 0}, [&](int x, int z) {
        tiles.insert(std::make_shared<const Tile>(make_tile(*source, {0, x, z})));
    });
    return tiles;
}

}  // namespace

TEST_CASE("a cell's diagonal joins its two corners whose indices sum to an even number") {
    const TilePyramid saddles = land([](double x, double z) { return int(x + z) % 2 == 0 ? 10.0 : 0.0; });
    for (const GroundPos centre : {GroundPos{4.5, 4.5}, {5.5, 4.5}, {127.5, 128.5}})
        CHECK(height_at(saddles, centre.x_m, centre.z_m) == 10);
    CHECK(height_at(saddles, 4.75, 4.25) == 5);
    CHECK(height_at(saddles, 5.25, 4.25) == 5);
}

TEST_CASE("the ground is continuous at zero and across every border") {
    const TilePyramid tiles = around_origin();
    CHECK(rc::check([&] {
        const double line = *rc::gen::element(0, -1, 1, -64, 127), along = *rc::gen::inRange(-12'000, 12'000) / 100.0;
        for (const double nudge : {-1e-9, 1e-9}) {
            RC_ASSERT(std::abs(height_at(tiles, line + nudge, along) - height_at(tiles, line, along)) < 1e-6);
            RC_ASSERT(std::abs(height_at(tiles, along, line + nudge) - height_at(tiles, along, line)) < 1e-6);
        }
    }));
}

TEST_CASE("walking, running and flying go at their speeds, and diagonals are no faster") {
    const TilePyramid flat = land([](double, double) { return 5.0; });
    const WalkState start{.feet = {10, 5, 10}};
    const auto second_metres = [&](WalkInput input) {
        const WalkState under_way = after(0.16, start, input, flat);
        return distance_m(under_way.feet.ground(), after(1, under_way, input, flat).feet.ground());
    };
    CHECK(second_metres(east) == doctest::Approx(walk_m_per_s));
    CHECK(second_metres({.east = 127, .run = true}) == doctest::Approx(run_m_per_s));
    CHECK(after(1, start, {.up = 127, .fly = true}, flat).feet.y_m == doctest::Approx(5 + fly_m_per_s));
    CHECK(second_metres({.east = -128, .south = 127}) == doctest::Approx(walk_m_per_s));
}

TEST_CASE("a runner gathers speed and loses it briskly, and has less say in the air") {
    const TilePyramid flat = land([](double, double) { return 5.0; });
    const WalkInput run{.east = 127, .run = true};
    CHECK(after(0.05, {.feet = {10, 5, 10}}, run, flat).east_m_per_s == doctest::Approx(3));
    const WalkState running = after(1, {.feet = {10, 5, 10}}, run, flat), stopped = after(0.35, running, {}, flat);
    CHECK(stopped.east_m_per_s == 0);
    CHECK(stopped.feet.x_m - running.feet.x_m < 1.2);

    const WalkState leaping = step_walk(running, {.east = 127, .run = true, .jump = true}, flat).value();
    CHECK(after(0.2, leaping, {}, flat).east_m_per_s == run_m_per_s);
    const double checked = after(0.2, leaping, {.east = -127}, flat).east_m_per_s;
    CHECK((checked > 3 && checked < 8));
}

TEST_CASE("steep ground carries a player to its foot, however they struggle") {
    const TilePyramid slope = land([](double x, double) { return 1.5 * std::max(0.0, x - 20); });
    for (const WalkInput input : {WalkInput{}, {.east = 127, .run = true, .jump = true}, {.south = 127, .run = true}}) {
        WalkState state{.feet = {40, 30, 50}};
        for (int tick = 0; tick < 6 * ticks_per_second && state.feet.x_m > 20; ++tick)
            REQUIRE((state = step_walk(state, input, slope).value()).on_ground);
        CHECK(state.feet.x_m <= 20);
    }
}

TEST_CASE("no speed takes a player on foot through a wall one sample thick, at any spacing") {
    for (const double spacing_m : {0.05, 0.125, 1.0}) {
        const WorldShape shape{spacing_m, endless_shape.range, GroundPos{128 * spacing_m, 128 * spacing_m}};
        const TilePyramid wall = whole_pyramid(
            FormulaSource(shape, [&](double x, double) { return std::lround(x / spacing_m) == 64 ? 3.0 : 0.0; }));
        CHECK(rc::check([&](int8_t south, bool jump, uint8_t speed, uint8_t start) {
            const WalkState thrown{.feet = {64 * spacing_m - 1.5 - start / 255.0, 0, 3}, .east_m_per_s = 3.9 * speed};
            RC_ASSERT(after(1, thrown, {127, 0, south, true, jump}, wall).feet.x_m < 64 * spacing_m);
        }));
    }
}

TEST_CASE("a jump rises about a metre and lands, and a flyer who lets go falls") {
    const TilePyramid flat = land([](double, double) { return 5.0; });
    const WalkState jumped = step_walk({.feet = {10, 5, 10}}, {.jump = true}, flat).value();
    CHECK(after(0.35, jumped, {}, flat).feet.y_m == doctest::Approx(6.05).epsilon(0.02));
    CHECK(after(1, jumped, {}, flat) == WalkState{.feet = {10, 5, 10}});
    CHECK(after(6, {{10, 200, 10}, 0, false}, {}, flat) == WalkState{.feet = {10, 5, 10}});
}

TEST_CASE("a walker climbs a gentle slope but not a cliff, even by jumping, and slides along its foot") {
    const auto ramp_of = [](double slope) {
        return land([slope](double x, double) { return slope * std::max(0.0, x - 20); });
    };
    CHECK(after(5, {.feet = {18, 0, 50}}, east, ramp_of(0.75)).feet.x_m == doctest::Approx(32.8));
    CHECK(after(5, {.feet = {18, 0, 50}}, {.east = 127, .jump = true}, ramp_of(1.5)).feet.y_m < 1.2);
    const WalkState slid = after(5, {.feet = {18, 0, 50}}, {.east = 90, .south = 90}, ramp_of(1.5));
    CHECK(slid.feet.x_m <= 20);
    CHECK(slid.feet.z_m > 59);
}

TEST_CASE("a runner keeps their feet going downhill") {
    const TilePyramid hill = land([](double x, double) { return -0.875 * x; });
    WalkState state{.feet = {5, -4.375, 5}};
    for (int tick = 0; tick < 120; ++tick)
        REQUIRE((state = step_walk(state, {.east = 127, .run = true}, hill).value()).on_ground);
}

TEST_CASE("a finite world's walls stop walkers and flyers") {
    const TilePyramid flat = land([](double, double) { return 0.0; });
    CHECK(after(3, {.feet = {254, 0, 9}}, east, flat).feet.x_m == 256 - body_radius_m);
    CHECK(after(3, {.feet = {9, 0, 9}}, {.south = -127, .run = true, .fly = true}, flat).feet.z_m == body_radius_m);
}

TEST_CASE("a walker waits at the edge of the land that has arrived") {
    TilePyramid flat = land([](double, double) { return 5.0; });
    flat.erase({0, 1, 0});
    const WalkState stopped = after(10, {.feet = {120, 5, 9}}, east, flat);
    CHECK((stopped.feet.x_m > 125 && stopped.feet.x_m < 128));
    CHECK(!step_walk(stopped, east, flat));
}

TEST_CASE("the tiles on a player's course are all that the next step needs, whichever way it goes") {
    const TilePyramid all = land([](double, double) { return 5.0; });
    Outdoors outdoors;
    outdoors.catalogue = {{.id = 1, .collider = {100, 1}}};
    CHECK(rc::check([&](int8_t x, int8_t z, std::array<int8_t, 4> way, bool fly) {
        const WalkState state{.feet = {128 + x / 20.0, 5, 128 + z / 20.0}, .east_m_per_s = double(way[2])};
        TilePyramid held(all.shape());
        for (const TileKey key : tiles_on_course(all.shape(), {state.feet, {2.0 * way[2], 2.0 * way[3]}}))
            held.insert(all.find(key)->tile);
        const WalkInput input{way[0], 0, way[1], true, false, fly};
        RC_ASSERT(step_walk(state, input, held, outdoors).value() == step_walk(state, input, all, outdoors).value());
    }));
}

TEST_CASE("no inputs take a player under the ground") {
    const TilePyramid tiles = around_origin();
    CHECK(rc::check([&](const std::vector<std::tuple<int8_t, int8_t, int8_t, bool, bool, bool>>& moves) {
        WalkState state{.feet = {0, height_at(tiles, 0, 0), 0}};
        for (const auto& [to_east, up, south, run, jump, fly] : moves) {
            state = after(0.2, state, {to_east, up, south, run, jump, fly}, tiles);
            RC_ASSERT(state.feet.y_m >= height_at(tiles, state.feet.x_m, state.feet.z_m));
        }
    }));
}

TEST_CASE("a ray meets the nearest land, and misses the sky") {
    const TilePyramid wall = land([](double x, double) { return x >= 100 && x <= 110 ? 50.0 : 0.0; });
    CHECK(cast_ray(wall, {{10, 25, 50}, {1, 0, 0}}, 500).value() == doctest::Approx(89.5));
    CHECK(!cast_ray(wall, {{10, 60, 50}, {1, 0, 0}}, 500));
}

}  // namespace fellwalk
