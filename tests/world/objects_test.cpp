#include "world/tiles/objects.hpp"

#include <rapidcheck.h>

#include "tests/support/checks.hpp"
#include "tests/support/land.hpp"
#include "world/edit/cover_summary.hpp"
#include "world/outdoors/stock.hpp"

namespace fellwalk {
namespace {

constexpr auto spruce = uint8_t(StockObject::spruce), oak = uint8_t(StockObject::oak),
               bush = uint8_t(StockObject::bush);

TilePyramid flat() {
    return whole_pyramid(FormulaSource(finite_shape(512), [](double, double) { return 10.0; }));
}

// One image of a whole level. It fails if two tiles disagree about their edge.
Grid<Rgba> whole_level(const TilePyramid& tiles, int level) {
    const auto image_in = [&](const HeldTile& held) {
        const Tile& tile = *held.tile;
        if (level == 0) return tile.objects.empty() ? Grid<Rgba>(cells_of(tile.key)) : tile.objects;
        return tile.cover.empty() ? Grid<Rgba>(tile.key.samples(), no_cover) : tile.cover;
    };
    Grid<Rgba> whole(SampleRect{0, 0, 512 >> level, 512 >> level}.grown(20), level == 0 ? Rgba{} : no_cover);
    for (const auto& [key, held] : tiles.tiles()) {
        if (key.level == level) whole.paste(image_in(held));
    }
    for (const auto& [key, held] : tiles.tiles()) {
        if (key.level == level) REQUIRE(whole.cropped(image_in(held).rect()) == image_in(held));
    }
    return whole;
}

std::vector<std::pair<GroundPos, Placement>> all_objects(const TilePyramid& tiles) {
    std::vector<std::pair<GroundPos, Placement>> found;
    const Grid<Rgba> objects = whole_level(tiles, 0);
    for_each_sample(objects.rect(), [&](int x, int z) {
        if (objects(x, z) != Rgba{}) found.emplace_back(middle_of_cell(x, z, 1), Placement::of(objects(x, z)));
    });
    return found;
}

Cover cover_at(const TilePyramid& tiles, int level, int x_m, int z_m) {
    return Cover::of(whole_level(tiles, level)(x_m >> level, z_m >> level));
}

// As a generator leaves it: an estimate, which no object stands behind.
void estimate_cover(TilePyramid& tiles, Cover cover) {
    for (const auto& [key, held] : tiles.tiles()) {
        Tile tile = *held.tile;
        if (key.level > 0) tile.cover = Grid<Rgba>(key.samples(), cover.pixel());
        tiles.insert(std::make_shared<const Tile>(std::move(tile)));
    }
}

}  // namespace

TEST_CASE("each of the 32 bits of an objects pixel has its own meaning") {
    const std::array<std::pair<Rgba, Placement>, 33> pixels{{
        {{0x80, 0, 0, 0}, {32'768}},
        {{0x40, 0, 0, 0}, {16'384}},
        {{0x20, 0, 0, 0}, {8'192}},
        {{0x10, 0, 0, 0}, {4'096}},
        {{0x08, 0, 0, 0}, {2'048}},
        {{0x04, 0, 0, 0}, {1'024}},
        {{0x02, 0, 0, 0}, {512}},
        {{0x01, 0, 0, 0}, {256}},
        {{0, 0x80, 0, 0}, {128}},
        {{0, 0x40, 0, 0}, {64}},
        {{0, 0x20, 0, 0}, {32}},
        {{0, 0x10, 0, 0}, {16}},
        {{0, 0x08, 0, 0}, {8}},
        {{0, 0x04, 0, 0}, {4}},
        {{0, 0x02, 0, 0}, {2}},
        {{0, 0x01, 0, 0}, {1}},
        {{0, 0, 0x80, 0}, {0, 32}},
        {{0, 0, 0x40, 0}, {0, 16}},
        {{0, 0, 0x20, 0}, {0, 8}},
        {{0, 0, 0, 0x80}, {0, 4}},
        {{0, 0, 0, 0x40}, {0, 2}},
        {{0, 0, 0, 0x20}, {0, 1}},
        {{0, 0, 0x10, 0}, {0, 0, 16}},
        {{0, 0, 0x08, 0}, {0, 0, 8}},
        {{0, 0, 0x04, 0}, {0, 0, 4}},
        {{0, 0, 0x02, 0}, {0, 0, 2}},
        {{0, 0, 0x01, 0}, {0, 0, 1}},
        {{0, 0, 0, 0x10}, {0, 0, 0, 16}},
        {{0, 0, 0, 0x08}, {0, 0, 0, 8}},
        {{0, 0, 0, 0x04}, {0, 0, 0, 4}},
        {{0, 0, 0, 0x02}, {0, 0, 0, 2}},
        {{0, 0, 0, 0x01}, {0, 0, 0, 1}},
        {{0xab, 0xcd, 0xb3, 0xc9}, {0xabcd, 46, 19, 9}},
    }};
    for (const auto& row : pixels) {
        CHECK(Placement::of(row.first) == row.second);
        CHECK(row.second.pixel() == row.first);
    }
}

TEST_CASE("place takes the cell under it, and turn changes only the turns that it names") {
    TilePyramid tiles = flat();
    const auto pixel = [&] { return image_of(*tiles.find({0, 1, 0})->tile, objects_image)(7, 0); };
    must(edit_pyramid(tiles, {PlaceObject{{128, 7.9}, "OAK", {90, -11.25, 180}}}));
    CHECK(pixel() == Rgba{0, 3, 0b010'11111, 0b000'10000});
    must(edit_pyramid(tiles,
                      {PlaceObject{{125.5, 7.5}, 60'000}, TurnObject{{127.5, 7.5}, 3, {.x_degrees = 45}, -95.6}}));
    CHECK(pixel() == Rgba{0, 3, 0b111'00100, 0b111'10000});
    must(edit_pyramid(tiles, {PlaceObject{{512, 512}, "stone"}}));
    const auto objects = all_objects(tiles);
    REQUIRE(objects.size() == 3);
    CHECK(objects[0].second == Placement{60'000});
    CHECK(objects[2].first == GroundPos{511.5, 511.5});
}

TEST_CASE("scatter plants at its density, inside its circle, and no thicker when repeated") {
    TilePyramid tiles = flat();
    must(edit_pyramid(tiles, {ScatterObjects{{250, 250}, 100, "spruce", 220, 5}}));
    const auto objects = all_objects(tiles);
    CHECK(double(objects.size()) == doctest::Approx(220 * 3.1416).epsilon(0.03));
    CHECK(std::ranges::all_of(objects, [](const auto& object) { return distance_m(object.first, {250, 250}) <= 100; }));
    CHECK(must(edit_pyramid(tiles, {ScatterObjects{{270, 240}, 50, "spruce", 220, 5}})).changed.empty());
    CHECK(!must(edit_pyramid(tiles, {ScatterObjects{{270, 240}, 50, "spruce", 220, 6}})).changed.empty());
}

TEST_CASE("scatter keeps off cliffs and out of water") {
    TilePyramid tiles = whole_pyramid(
        FormulaSource(finite_shape(512), [](double x, double) { return x < 40 ? 0 : 10 + 2 * std::max(0.0, x - 80); }));
    Tile flooded = *tiles.find({0, 0, 0})->tile;
    flooded.water = Heights(flooded.key.samples(), tiles.shape().range.step(5));
    tiles.insert(std::make_shared<const Tile>(flooded));
    must(edit_pyramid(tiles, {ScatterObjects{{60, 60}, 50, "bush", 2'000}}));
    const auto objects = all_objects(tiles);
    CHECK(objects.size() > 500);
    CHECK(std::ranges::all_of(objects,
                              [](const auto& object) { return object.first.x_m > 40 && object.first.x_m < 80; }));
}

TEST_CASE("remove takes one kind or all, and a road clears its way") {
    TilePyramid tiles = flat();
    must(edit_pyramid(
        tiles, {ScatterObjects{{128, 128}, 60, "oak", 900}, ScatterObjects{{128, 128}, 60, "bush", 900},
                RemoveObjects{{100, 128}, 20, "bush"}, RemoveObjects{{156, 128}, 20}, Road{{{60, 100}, {200, 100}}}}));
    const auto objects = all_objects(tiles);
    const auto count = [&](auto&& is_counted) {
        return std::ranges::count_if(objects, [&](const auto& one) { return is_counted(one.first, one.second.id); });
    };
    CHECK(count([](GroundPos at, int id) { return id == bush && distance_m(at, {100, 128}) <= 20; }) == 0);
    CHECK(count([](GroundPos at, int id) { return id == oak && distance_m(at, {100, 128}) <= 20; }) > 90);
    CHECK(count([](GroundPos at, int) { return distance_m(at, {156, 128}) <= 20; }) == 0);
    CHECK(count([](GroundPos at, int) { return std::abs(at.z_m - 100) <= 4; }) == 0);
    CHECK(count([](GroundPos at, int) { return std::abs(at.z_m - 93) <= 2; }) > 40);
}

TEST_CASE("cover shows a planted wood at every level, and trees outrank bushes") {
    TilePyramid tiles = flat();
    must(edit_pyramid(tiles,
                      {ScatterObjects{{256, 256}, 150, "bush", 500}, ScatterObjects{{256, 256}, 60, "oak", 220}}));
    for (const int level : {1, 2}) {
        CHECK(cover_at(tiles, level, 256, 256).kind == oak);
        CHECK(cover_at(tiles, level, 256, 256).density == doctest::Approx(220 * 0.4096).epsilon(0.35));
        CHECK(cover_at(tiles, level, 256, 140).kind == bush);
        CHECK(cover_at(tiles, level, 256, 80).density == 0);
    }
}

TEST_CASE("clearing a forest clears its estimated cover, and leaves the estimate elsewhere") {
    TilePyramid tiles = flat();
    must(edit_pyramid(tiles, {PlaceObject{{250, 250}, "spruce"}}));
    estimate_cover(tiles, {91, spruce});
    CHECK(must(edit_pyramid(tiles, {TurnObject{{250, 250}, 2, {90}}})).changed.size() == 1);
    must(edit_pyramid(tiles, {RemoveObjects{{256, 256}, 60}}));
    for (const int level : {1, 2}) {
        CHECK(cover_at(tiles, level, 300, 256).density == 0);
        CHECK(cover_at(tiles, level, 332, 256).density == 91);
    }
}

TEST_CASE("after any edits, cover is what counting the whole world afresh would give") {
    const TilePyramid bare = flat();
    CHECK(rc::check([&] {
        TilePyramid tiles = bare;
        for (int count = 0; count < 3; ++count) {
            const auto coordinate = rc::gen::element(0.0, 247.5, 256.0, 263.5, 512.0);
            const GroundPos at{*coordinate, *coordinate};
            const Label kind = *rc::gen::element(1, 3, 5, 300);
            const double radius_m = *rc::gen::element(2.0, 9.0, 20.0);
            const std::array<Edit, 3> edits{PlaceObject{at, kind}, ScatterObjects{at, radius_m, kind, 700},
                                            RemoveObjects{at, radius_m}};
            RC_ASSERT(edit_pyramid(tiles, {*rc::gen::elementOf(edits)}).has_value());
        }
        for (const int level : {1, 2}) {
            const SampleRect all{0, 0, 512 >> level, 512 >> level};
            RC_ASSERT(whole_level(tiles, level).cropped(all) ==
                      summarise_cover(level, all, whole_level(tiles, level - 1), stock_outdoors()));
        }
    }));
}

TEST_CASE("a bad edit of objects names its value") {
    TilePyramid tiles = flat();
    const auto refusal = [&](const Edit& edit) { return error_of(edit_pyramid(tiles, {edit})); };
    CHECK(mentions(refusal(PlaceObject{{9, 9}, "elm"}), "no kind of object \"elm\"; the world has spruce (1)"));
    CHECK(mentions(refusal(PlaceObject{{9, 9}, 65'536}), "id is 65536"));
    CHECK(mentions(refusal(PlaceObject{{9, 9}, 1, {1e300}}), "the turn is 1e+300"));
    CHECK(mentions(refusal(PlaceObject{{-1, 9}, 1}), "outside the world"));
    CHECK(mentions(refusal(ScatterObjects{{9, 9}, 9, 1, 0}), "the density is 0"));
    CHECK(mentions(refusal(RemoveObjects{{9, 9}, 1e6}), "the radius is 1000000"));
    CHECK(mentions(refusal(ImageEdit{{1, 0, 0}, objects_image}), "level 1 has no objects"));
    CHECK(mentions(refusal(ImageEdit{{}, objects_image, {{128 * 128, {}}}}), "outside its image"));
}

}  // namespace fellwalk
