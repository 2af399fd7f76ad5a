#include <rapidcheck.h>

#include "tests/support/checks.hpp"
#include "tests/support/land.hpp"
#include "world/edit/brushes.hpp"
#include "world/packing/packed_tile.hpp"

namespace fellwalk {
namespace {

TilePyramid bumpy() {
    return whole_pyramid(FormulaSource(
        finite_shape(512), [](double x, double z) { return 0.2 * x + 3 * std::sin(x / 3) * std::cos(z / 4); }));
}

TilePyramid flat() {
    return whole_pyramid(FormulaSource(finite_shape(512), [](double, double) { return 10.0; }));
}

Rgba weights_at(const TilePyramid& tiles, int x, int z) {
    return tiles.finest_tile_at({double(x), double(z)})->splats[0](x, z);
}

}  // namespace

TEST_CASE("raise lifts its centre by the amount, to the nearest step, wherever the centre lies") {
    for (const GroundPos at : {GroundPos{100, 100}, {128.4, 255.7}}) {
        for (const double radius_m : {2.0, 16.0}) {
            TilePyramid tiles = bumpy();
            const double before_m = height_at(tiles, at.x_m, at.z_m);
            must(edit_pyramid(tiles, {Brush{BrushKind::raise, at, radius_m, 7.02}}));
            CHECK(height_at(tiles, at.x_m, at.z_m) == doctest::Approx(before_m + 7));
        }
    }
}

TEST_CASE("any brush keeps shared edges equal and levels in step, and changes nothing beyond its rim") {
    const TilePyramid before = bumpy();
    CHECK(rc::check([&] {
        const auto coordinate = rc::gen::element(0.0, 128.0, 256.0, 130.5, 512.0);
        const Brush brush{BrushKind(*rc::gen::resize(100, rc::gen::inRange(0, 6))),
                          {*coordinate, *coordinate},
                          *rc::gen::element(3.0, 20.0, 140.0),
                          9,
                          1,
                          {},
                          2};
        TilePyramid after = before;
        RC_ASSERT(edit_pyramid(after, {brush}).has_value());
        RC_ASSERT(is_consistent(after));
        for (const auto& [key, held] : before.tiles()) {
            const Tile &old = *held.tile, &now = *after.find(key)->tile;
            for_each_sample(key.samples(), [&, span = 1 << key.level](int x, int z) {
                if (old.heights(x, z) == now.heights(x, z) && old.splats[0](x, z) == now.splats[0](x, z)) return;
                RC_ASSERT(distance_m(brush.at, {double(x * span), double(z * span)}) < brush.radius_m);
            });
        }
    }));
}

TEST_CASE("heights stop at the ends of the range, and the edit says so") {
    TilePyramid tiles = flat();
    CHECK(must(edit_pyramid(tiles, {Brush{BrushKind::raise, {50, 50}, 8, 9'000}})).samples_clamped > 0);
    CHECK(must(edit_pyramid(tiles, {Brush{BrushKind::lower, {200, 50}, 8, 9'000}})).samples_clamped > 0);
    CHECK(height_at(tiles, 50, 50) == tiles.shape().range.high_m());
    CHECK(height_at(tiles, 200, 50) == tiles.shape().range.low_m);
}

TEST_CASE("flatten levels, smooth evens out, noise roughens and paint covers") {
    TilePyramid tiles = bumpy();
    const auto bump_m = [&](double x, double z) {
        return std::abs(2 * height_at(tiles, x, z) - height_at(tiles, x - 5, z) - height_at(tiles, x + 5, z));
    };
    const double rough_m = bump_m(306, 302);
    must(edit_pyramid(tiles, {Brush{.kind = BrushKind::flatten, .at = {100, 100}, .radius_m = 30, .to_m = 42},
                              Brush{BrushKind::smooth, {306, 302}, 40},
                              Brush{.kind = BrushKind::paint, .at = {100, 300}, .radius_m = 10, .material = 3}}));
    CHECK(height_at(tiles, 110, 95) == 42);
    CHECK(bump_m(306, 302) < rough_m / 5);
    CHECK(weights_at(tiles, 102, 301) == Rgba{0, 0, 0, 255});
    CHECK(weights_at(tiles, 108, 300)[0] + weights_at(tiles, 108, 300)[3] == 255);
    must(edit_pyramid(tiles, {Brush{BrushKind::noise, {100, 100}, 30, 2}}));
    CHECK((height_at(tiles, 110, 95) != 42 && std::abs(height_at(tiles, 110, 95) - 42) <= 2));
}

TEST_CASE("a stamp lies north up, and every one of its 16 bits counts") {
    TilePyramid tiles = flat();
    const auto ramp = Grid<uint16_t>::from(SampleRect::of_size(256, 256),
                                           [](int column, int row) { return uint16_t(256 * row + column); });
    must(edit_pyramid(tiles, {Brush{.kind = BrushKind::flatten, .at = {200, 200}, .radius_m = 600, .to_m = -1'024},
                              Stamp{{227.5, 227.5}, 127.5, max_step / 16.0, ramp}}));
    bool is_exact = true;
    for_each_sample(ramp.rect(), [&](int column, int row) {
        is_exact &= height_at(tiles, 100 + column, 100 + row) == -1'024 + ramp(column, row) / 16.0;
    });
    CHECK(is_exact);
    CHECK(is_consistent(tiles));
}

TEST_CASE("a road is level across, within its grade along, and has its own material") {
    TilePyramid tiles = bumpy();
    must(edit_pyramid(tiles, {Road{{{60, 128}, {300, 128}, {340, 200}}, 6, 0.1, 2}}));
    for (int x = 64; x < 280; x += 8) {
        CHECK(std::abs(height_at(tiles, x + 8, 128) - height_at(tiles, x, 128)) <= 0.8 + 1.0 / 16);
        CHECK(height_at(tiles, x, 125) == height_at(tiles, x, 131));
        CHECK(weights_at(tiles, x, 127) == Rgba{0, 0, 255, 0});
        CHECK(weights_at(tiles, x, 134) == Rgba{255, 0, 0, 0});
    }
    CHECK(is_consistent(tiles));
}

TEST_CASE("paint moves weight between splat images, at every level") {
    TilePyramid tiles = flat();
    must(edit_pyramid(tiles, {Brush{.kind = BrushKind::paint, .at = {128, 64}, .radius_m = 40, .material = "Sandstone"},
                              Brush{.kind = BrushKind::paint, .at = {128, 64}, .radius_m = 20, .material = "scree"}}));
    for (const auto& [key, held] : tiles.tiles()) {
        bool sums_to_full = true;
        for_each_sample(key.samples(), [&, &tile = *held.tile](int x, int z) {
            int total = 0;
            for (const Splat& splat : tile.splats)
                total += splat.empty() ? 0 : splat(x, z)[0] + splat(x, z)[1] + splat(x, z)[2] + splat(x, z)[3];
            sums_to_full &= total == 255;
        });
        CHECK(sums_to_full);
    }
    CHECK(tiles.find({0, 1, 0})->tile->splats.at(1)(128, 64) == Rgba{0, 255, 0, 0});
    CHECK(tiles.find({2, 0, 0})->tile->splats.at(2)(32, 21) == Rgba{255, 0, 0, 0});
    CHECK(tiles.find({0, 0, 1})->tile->splats.size() == 1);
}

TEST_CASE("paint replaces a coarse sample's own materials, even those that the fine sample lacked") {
    TilePyramid tiles = flat();
    Tile coarse = *tiles.find({1, 0, 0})->tile;
    coarse.splats = {Splat{}, Splat(coarse.key.samples(), Rgba{255})};
    tiles.insert(std::make_shared<const Tile>(coarse));
    must(edit_pyramid(tiles, {Brush{.kind = BrushKind::paint, .at = {60, 60}, .radius_m = 9, .material = "rock"}}));
    CHECK(tiles.find({1, 0, 0})->tile->splats.at(0)(30, 30) == Rgba{0, 0, 255, 0});
    CHECK(tiles.find({1, 0, 0})->tile->splats.at(1)(30, 30) == Rgba{});
}

TEST_CASE("a world's own 32 materials can be named, with eight of them in one tile") {
    Outdoors outdoors;
    for (int number = 0; number < 32; ++number) outdoors.materials.push_back({fmt::format("Soil{}", number)});
    const TilePyramid tiles = flat();
    Canvas canvas(
        tiles.shape(), [&](TileKey key) { return tiles.find(key)->tile; }, outdoors);
    const auto paint = [&](double x_m, const Label& material) {
        return apply_edit(canvas,
                          Brush{.kind = BrushKind::paint, .at = {x_m, 50}, .radius_m = 6, .material = material});
    };
    for (int image = 0; image < 8; ++image) must(paint(10 + 14 * image, fmt::format("soil{}", 4 * image + 3)));
    CHECK(mentions(error_of(paint(10, "rock")), "no material \"rock\"; the world has Soil0 (0), Soil1 (1)"));
    const Tile tile = must(std::move(canvas).finish()).front().after;
    for (int image = 0; image < 8; ++image) CHECK(tile.splats.at(image)(10 + 14 * image, 50) == Rgba{0, 0, 0, 255});
    CHECK(must(unpack_tile(tile.key, pack_tile(tile))) == tile);
}

TEST_CASE("a pixel on an image's edge reaches the neighbour, and its B and A last through later edits") {
    TilePyramid tiles = flat();
    must(edit_pyramid(tiles, {ImageEdit{{0, 0, 0}, height_image, {{128 * 129 + 4, Rgba{0x50, 0x00, 7, 9}}}}}));
    must(edit_pyramid(tiles, {Brush{BrushKind::raise, {128, 4}, 5, 1}}));
    CHECK(image_of(*tiles.find({0, 1, 0})->tile, height_image)(4, 0) == Rgba{0x50, 16, 7, 9});
    CHECK(is_consistent(tiles));
}

TEST_CASE("a pixel of a coarse image moves the fine land under it, and keeps its detail") {
    TilePyramid tiles = bumpy();
    const TilePyramid before = tiles;
    const int step = before.find({2, 0, 0})->tile->heights(30, 40) + 16 * 8;
    must(edit_pyramid(
        tiles,
        {ImageEdit{{2, 0, 0}, height_image, {{30 * 129 + 40, Rgba{uint8_t(step >> 8), uint8_t(step), 0, 255}}}}}));
    for (const auto& [x, lift_m] : {std::pair{120, 8}, {122, 4}, {124, 0}})
        CHECK(height_at(tiles, x, 160) == height_at(before, x, 160) + lift_m);
}

TEST_CASE("a peak too thin for a coarse tile still raises that tile's stop error") {
    TilePyramid tiles = flat();
    must(edit_pyramid(tiles, {Brush{BrushKind::raise, {301, 77}, 1, 500}}));
    CHECK(tiles.find({2, 0, 0})->quadrants[1].high_m >= 510);
}

TEST_CASE("a bad edit names its value") {
    TilePyramid tiles = flat();
    const auto refusal = [&](const Edit& edit) { return error_of(edit_pyramid(tiles, {edit})); };
    CHECK(mentions(refusal(Brush{BrushKind::raise, {9, 9}, 5'000, 1}), "the radius is 5000 m"));
    CHECK(mentions(refusal(Brush{BrushKind::raise, {9, 9}, 5, std::nan("")}), "nan"));
    CHECK(mentions(refusal(Brush{BrushKind::raise, {900, 9}, 5, 1}), "900,9 is outside the world"));
    CHECK(mentions(refusal(Brush{.kind = BrushKind::paint, .at = {9, 9}, .radius_m = 5, .material = 9}),
                   "no material \"9\""));
    CHECK(mentions(refusal(Road{{{9, 9}}}), "1 points"));
    CHECK(mentions(refusal(ImageEdit{{0, 4, 0}}), "0/4_0"));
}

}  // namespace fellwalk
