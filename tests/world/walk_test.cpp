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
    CHECK(after(1, start, east, flat).feet.x_m == doctest::Approx(10 + walk_m_per_s));
    CHECK(after(1, start, {.east = 127, .run = true}, flat).feet.x_m == doctest::Approx(10 + run_m_per_s));
    CHECK(after(1, start, {.up = 127, .fly = true}, flat).feet.y_m == doctest::Approx(5 + fly_m_per_s));
    CHECK(distance_m(after(1, start, {.east = -128, .south = 127}, flat).feet.ground(), {10, 10}) ==
          doctest::Approx(walk_m_per_s));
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
    CHECK(after(5, {.feet = {18, 0, 50}}, east, ramp_of(0.75)).feet.x_m == doctest::Approx(33));
    CHECK(after(5, {.feet = {18, 0, 50}}, {.east = 127, .jump = true}, ramp_of(1.5)).feet.y_m < 1.2);
    const WalkState slid = after(5, {.feet = {18, 0, 50}}, {.east = 90, .south = 90}, ramp_of(1.5));
    CHECK(slid.feet.x_m <= 20);
    CHECK(slid.feet.z_m > 60);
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
    CHECK((stopped.feet.x_m > 127.9 && stopped.feet.x_m < 128));
    CHECK(!step_walk(stopped, east, flat));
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
