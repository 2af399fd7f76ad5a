// Walking among objects, and into water.
#include <rapidcheck.h>

#include "tests/support/checks.hpp"
#include "tests/support/land.hpp"
#include "world/tiles/objects.hpp"
#include "world/walk.hpp"

namespace fellwalk {
namespace {

constexpr WalkInput east{.east = WalkInput::full};

// Its own kinds, so that the stock models are free to change.
const Outdoors& park() {
    static const Outdoors outdoors{.catalogue = {{1, "post", {}, {0.01, 9}},
                                                 {2, "tree", {}, {0.4, 12}},
                                                 {3, "boulder", {}, {1.3, 1.4}},
                                                 {4, "stone", {}, {0.45, 0.4}},
                                                 {5, "bush"}}};
    return outdoors;
}

TilePyramid land(const HeightAt& height, const std::vector<Edit>& edits = {}) {
    TilePyramid tiles = whole_pyramid(FormulaSource(finite_shape(256), height));
    must(edit_pyramid(tiles, edits));
    return tiles;
}

TilePyramid flat_with(const std::vector<Edit>& edits) {
    return land([](double, double) { return 0.0; }, edits);
}

WalkState after(double seconds, WalkState state, WalkInput input, const TilePyramid& tiles,
                const Outdoors& outdoors = park()) {
    for (int tick = 0; tick < seconds * ticks_per_second; ++tick)
        state = step_walk(state, input, tiles, outdoors).value();
    return state;
}

// Of the first tile, where the ground is below `shore_m`.
void flood(TilePyramid& tiles, double shore_m, const HeightAt& level) {
    Tile tile = *tiles.find({0, 0, 0})->tile;
    tile.water = Heights::from(tile.key.samples(), [&](int x, int z) {
        const bool is_wet = height_at(tiles, x, z) < shore_m;
        return is_wet ? tiles.shape().range.step(level(x, z)) : uint16_t{0};
    });
    tiles.insert(std::make_shared<const Tile>(std::move(tile)));
}

}  // namespace

TEST_CASE("a tree stops a walker, across a tile's border too, and one who is off its line slides round it") {
    const TilePyramid tiles = flat_with({PlaceObject{{128.5, 50.5}, 2}});
    CHECK(after(3, {.feet = {125, 0, 50.5}}, east, tiles).feet.x_m == doctest::Approx(127.8));
    const WalkState round = after(3, {.feet = {125, 0, 50.4}}, east, tiles);
    CHECK(round.feet.x_m > 131);
    CHECK(round.feet.z_m < 49.9);
}

TEST_CASE("a walker passes through a bush, and through an object that the catalogue lacks") {
    const TilePyramid tiles = flat_with({PlaceObject{{12.5, 9.5}, 5}, PlaceObject{{14.5, 9.5}, 999}});
    CHECK(after(2, {.feet = {10, 0, 9.5}}, east, tiles).feet.x_m == doctest::Approx(15.8));
}

TEST_CASE("a walker steps over a stone with no jolt, and can jump onto a boulder and stand there") {
    const TilePyramid tiles = flat_with({PlaceObject{{12.5, 9.5}, 4}, PlaceObject{{20.5, 9.5}, 3}});
    WalkState state{.feet = {10, 0, 9.5}};
    double highest_m = 0;
    for (int tick = 0; tick < 4 * ticks_per_second; ++tick) {
        const WalkState next = step_walk(state, east, tiles, park()).value();
        REQUIRE((next.on_ground && std::abs(next.feet.y_m - state.feet.y_m) < 0.1));
        state = next;
        highest_m = std::max(highest_m, state.feet.y_m);
    }
    CHECK(highest_m == 0.4);
    CHECK(state.feet.x_m == doctest::Approx(18.9));
    state = after(2, after(0.7, after(0.1, state, {.east = 127, .jump = true}, tiles), east, tiles), {}, tiles);
    CHECK((state.on_ground && state.feet.y_m == 1.4));
}

TEST_CASE("someone who is put inside objects walks out in any direction") {
    const TilePyramid tiles = flat_with({PlaceObject{{49.5, 50.5}, 3}, PlaceObject{{50.5, 49.5}, 3},
                                         PlaceObject{{51.5, 51.5}, 3}, PlaceObject{{50.5, 50.5}, 2}});
    for (const WalkInput way : {east, {.east = -127}, {.south = 127}, {.south = -127}})
        CHECK(distance_m(after(2, {.feet = {50.5, 0, 50.5}}, way, tiles).feet.ground(), {50.5, 50.5}) > 5);
}

TEST_CASE("a tree and a walker both follow the ground when it moves 20 m") {
    for (const BrushKind kind : {BrushKind::raise, BrushKind::lower}) {
        TilePyramid tiles = flat_with({PlaceObject{{100.5, 100.5}, 2}});
        const WalkState leaning = after(1, {.feet = {99, 0, 100.5}}, east, tiles);
        must(edit_pyramid(tiles, {Brush{kind, {100, 100}, 90, 20}}));
        const WalkState moved = after(1, leaning, east, tiles);
        CHECK(moved.feet.x_m == doctest::Approx(leaning.feet.x_m));
        CHECK(moved.feet.y_m == (kind == BrushKind::raise ? 20 : -20));
    }
}

TEST_CASE("no inputs and no speed take a player on foot into an object") {
    std::vector<Edit> edits{ScatterObjects{{128, 128}, 40, 1, 1'500}, ScatterObjects{{128, 128}, 40, 2, 900},
                            ScatterObjects{{128, 128}, 40, 3, 150}, ScatterObjects{{128, 128}, 40, 4, 600},
                            RemoveObjects{{128, 128}, 2}};
    const TilePyramid tiles = land([](double x, double z) { return 2 * std::sin(x / 4) * std::cos(z / 5); }, edits);
    const auto is_inside_one = [&](WorldPos feet) {
        bool is_inside = false;
        for_each_sample(
            SampleRect{int(feet.x_m), int(feet.z_m), int(feet.x_m), int(feet.z_m)}.grown(2), [&](int x, int z) {
                const GroundPos centre = middle_of_cell(x, z, 1);
                const Grid<Rgba>& objects = tiles.finest_tile_at(centre)->objects;
                const ObjectKind* kind = park().find_kind(Placement::of(objects(x, z)).id);
                is_inside |= kind != nullptr && distance_m(centre, feet.ground()) < kind->collider.radius_m + 0.28 &&
                             feet.y_m < height_at(tiles, centre.x_m, centre.z_m) + kind->collider.height_m - 0.41;
            });
        return is_inside;
    };
    CHECK(rc::check([&](const std::array<std::tuple<int8_t, int8_t, bool, int8_t>, 12>& moves) {
        WalkState state{.feet = {128, height_at(tiles, 128, 128), 128}};
        for (const auto& [to_east, south, jump, shove] : moves) {
            state.east_m_per_s += shove;
            for (int tick = 0; tick < 20; ++tick) {
                const WalkState next = step_walk(state, {to_east, 0, south, true, jump}, tiles, park()).value();
                RC_ASSERT(!is_inside_one(next.feet));
                RC_ASSERT(distance_m(next.feet.ground(), state.feet.ground()) <= 0.3);
                state = next;
            }
        }
    }));
}

TEST_CASE("water lies only where it is above the ground, and is the higher of lake and sea") {
    TilePyramid tiles = land([](double x, double) { return x / 4 - 10; });
    flood(tiles, 3, [](double, double) { return 2.0; });
    CHECK(tiles.water_m_at({47.9, 9.3}, park()) == 2);
    CHECK(!tiles.water_m_at({48.1, 9.3}, park()));
    CHECK(tiles.water_level_m_at({51.5, 9.3}, park()) == 2);
    CHECK(!tiles.water_m_at({9, 200}, park()));
    CHECK(tiles.water_m_at({9, 200}, {.sea_level_m = 0}) == 0);
    CHECK(tiles.water_m_at({9, 9}, {.sea_level_m = 0}) == 2);
}

TEST_CASE("a player wades, swims with their eye above the surface, dives and floats up") {
    const TilePyramid beach = land([](double x, double) { return (20 - x) / 4; });
    const Outdoors seaside{.sea_level_m = 0};
    const WalkState wading = after(2, {.feet = {18, 0.5, 9}}, east, beach, seaside);
    CHECK((wading.on_ground && !wading.swimming && wading.east_m_per_s < 0.8 * walk_m_per_s));
    const WalkState afloat = after(20, wading, east, beach, seaside);
    CHECK((afloat.swimming && afloat.eye().y_m == doctest::Approx(0.35)));
    const WalkState dived = after(6, afloat, {.up = -127}, beach, seaside);
    CHECK((dived.swimming && dived.feet.y_m == height_at(beach, dived.feet.x_m, 9)));
    CHECK(after(1, dived, {.up = 127}, beach, seaside).feet.y_m > after(1, dived, {}, beach, seaside).feet.y_m + 1);
    CHECK(after(9, dived, {}, beach, seaside).feet.y_m == afloat.feet.y_m);
    CHECK(after(9, dived, {.up = 127, .jump = true}, beach, seaside).feet.y_m == afloat.feet.y_m);
    CHECK(after(30, {{90, 200, 9}, 0, false}, {}, beach, seaside).feet.y_m == afloat.feet.y_m);
    CHECK(after(0.01, {.feet = {90, -17.5, 9}}, {}, beach, seaside).feet.y_m == afloat.feet.y_m);
}

TEST_CASE("a swimmer keeps to a river's falling surface") {
    TilePyramid river = land([](double x, double) { return -x / 4; });
    flood(river, 1, [](double x, double) { return 3 - x / 4; });
    WalkState state{.feet = {9, 0, 9}};
    for (int tick = 0; tick < 200; ++tick) {
        state = step_walk(state, {.east = 127, .run = true}, river, park()).value();
        REQUIRE((state.swimming && state.feet.y_m == doctest::Approx(3 - state.feet.x_m / 4 - swim_draught_m)));
    }
}

TEST_CASE("a swimmer climbs out on a steep bank, but not up a cliff") {
    const auto ashore = [](double bank_m) {
        TilePyramid pool = land([=](double x, double) { return x < 20 ? -5 : bank_m; });
        flood(pool, 99, [](double, double) { return 0.0; });
        return after(8, {.feet = {15, -5, 9}}, east, pool);
    };
    CHECK((ashore(0.75).feet.x_m > 25 && ashore(0.75).on_ground));
    CHECK((ashore(4).feet.x_m < 20 && ashore(4).feet.y_m <= 1));
}

}  // namespace fellwalk
