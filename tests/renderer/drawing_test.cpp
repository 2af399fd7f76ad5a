#include <random>

#include "tests/support/checks.hpp"
#include "tests/support/land.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/studio.hpp"
#include "world/base/files.hpp"

namespace fellwalk {
namespace {

constexpr double straight_down = -89.9;

double rugged(double x, double z) {
    return 14 * std::sin(x / 23) * std::cos(z / 31) + 3 * std::sin(x / 3.7 + z / 5.1) +
           std::sin(x * 1.3) * std::sin(z * 0.9);
}

TilePyramid land(
    double side_m, const HeightAt& height, const WeightsAt& weights = [](double, double) { return Rgba{255}; }) {
    return whole_pyramid(FormulaSource(finite_shape(side_m), height, weights));
}

WorldPos drawn_at(const Capture& capture, int column, int row) {
    const glm::vec2 centre(column + 0.5, row + 0.5);
    return capture.camera.ray_through(centre).at(capture.camera.distance_at(centre, capture.depth(column, row)));
}

// The most that the red channel's steps change from one pixel to the next, along the middle row.
int sharpest_kink(const Image& picture, int from, int to) {
    int sharpest = 0;
    const auto red = [&](int column) { return int{picture(column, studio_size.height / 2)[0]}; };
    for (int column = from; column < to; ++column)
        sharpest = std::max(sharpest, std::abs(red(column - 2) - 2 * red(column) + red(column + 2)));
    return sharpest;
}

}  // namespace

TEST_CASE("a cliff across a tile corner shows no crack from 200 downward views, even with tiles missing") {
    TilePyramid tiles = land(2'048, [](double x, double z) { return rugged(x, z) + (x + 0.6 * z > 1'640 ? 60 : 0); });
    Studio studio;
    std::mt19937 random(1);
    const auto between = [&](double low, double high) { return low + (high - low) * double(random() % 1'000) / 1'000; };
    for (int view = 0; view < 200; ++view) {
        if (view == 120) {
            for (const TileKey key : {TileKey{0, 8, 8}, {0, 7, 7}, {1, 3, 4}, {2, 2, 1}}) tiles.erase(key);
        }
        // Every tenth is straight above the borders, where a skirt is seen edge on.
        const WorldPos eye = view % 10 == 0 ? WorldPos{1'024, between(90, 300), 1'024}
                                            : WorldPos{between(924, 1'124), between(90, 300), between(924, 1'124)};
        const Capture capture =
            studio.draw(tiles, camera_at(eye, view % 20 == 0 ? 0 : between(0, 360), between(-89, -58)));
        CAPTURE(view);
        REQUIRE(std::ranges::count(capture.picture.values(), magenta) == 0);
    }
}

TEST_CASE("lighting has no line at tile borders, also after one tile is edited") {
    TilePyramid tiles =
        land(256, [](double x, double z) { return 60 * std::cos((x - 100) / 60) * std::cos((z - 128) / 90); });
    Studio studio;
    studio.frame.plain = {.to_sun = {0.8, 0.6, 0}, .sun = glm::vec3(0.8F), .ambient = glm::vec3(0)};
    const Camera camera = camera_at({128, 160, 100}, 0, straight_down);
    const auto border_is_smooth = [&](const Image& picture) {
        return sharpest_kink(picture, 234, 246) <=
               std::max(sharpest_kink(picture, 140, 228), sharpest_kink(picture, 252, 340));
    };
    const Capture before = studio.draw(tiles, camera);
    CHECK(border_is_smooth(before.picture));

    // This changes the western tile alone, up to the sample next to its edge.
    CHECK(must(edit_pyramid(tiles, {Brush{BrushKind::raise, {118, 100}, 9.99, 3}})).changed.size() == 2);
    const Capture after = studio.draw(tiles, camera);
    CHECK(border_is_smooth(after.picture));
    CHECK(largest_difference(after.picture, before.picture) > 20);
    Studio fresh;
    fresh.frame = studio.frame;
    CHECK(largest_difference(after.picture, fresh.draw(tiles, camera).picture) == 0);
}

TEST_CASE("a colour ramp across tiles shows no grid, seen far and grazing") {
    const TilePyramid tiles = land(
        2'048, [](double, double) { return 0.0; },
        [](double x, double) {
            return Rgba{uint8_t(x / 8.1), uint8_t(255 - int(x / 8.1))};
        });
    const Capture capture = Studio().draw(tiles, camera_at({1'024, 60, 2'040}, 0, -4));
    int worst = 0;
    for_each_sample(capture.depth.rect(), [&](int column, int row) {
        if (capture.depth(column, row) < 1)
            worst = std::max(worst,
                             std::abs(capture.picture(column, row)[0] - int(drawn_at(capture, column, row).x_m / 8.1)));
    });
    CHECK(worst <= 3);
}

TEST_CASE("culling changes nothing, even after a 500 m peak is patched in behind a ridge") {
    TilePyramid tiles = land(
        2'048, [](double x, double z) { return rugged(x, z) + 90 * std::exp(-(z - 1'500) * (z - 1'500) / 9'000); });
    Studio studio;
    const Camera camera = camera_at({1'000, 30, 1'900}, 0, 8);
    const Capture before = studio.draw(tiles, camera);
    must(edit_pyramid(tiles, {Brush{BrushKind::raise, {1'000, 700}, 60, 500}}));
    const Capture culled = studio.draw(tiles, camera);
    const int culled_patches = studio.stats.patches;
    studio.settings.culling = false;
    CHECK(largest_difference(culled.picture, studio.draw(tiles, camera).picture) == 0);
    CHECK(largest_difference(culled.picture, before.picture) > 0);
    CHECK(culled_patches < studio.stats.patches / 2);
}

TEST_CASE("no tilt shows sky below the horizon, from the lowest ground, at the world's edge or in an endless world") {
    const auto lowest = [](double, double) { return endless_shape.range.low_m; };
    TilePyramid endless(endless_shape);
    fetch_view(endless, FormulaSource(endless_shape, lowest), {0, -1'022, 0}, {.sample_px = 30});
    for (const TilePyramid& tiles : {land(100, lowest), endless}) {
        // Only the sky has any blue in it, and the air at the horizon is red.
        Outdoors outdoors{.materials = {{.mean = {0, 0, 0, 255}}}, .sky = {asset_name(0)}};
        const Image panorama = Image::from(SampleRect::of_size(64, 64), [](int, int row) {
            return Rgba{255, 0, uint8_t(row < 28 ? 255 : 0), 255};
        });
        Studio studio(scenery_of(outdoors, {panorama}));
        for (int pitch = -89; pitch <= 89; pitch += 22) {
            const Capture capture =
                studio.draw(tiles, camera_at({0.5, pitch % 4 == 1 ? 3'000 : -1'022.3, 0.5}, 290 + pitch, pitch));
            int misplaced = 0;
            for_each_sample(capture.picture.rect(), [&](int column, int row) {
                const double rise = capture.camera.ray_through({column + 0.5, row + 0.5}).direction.y_m;
                const Rgba pixel = capture.picture(column, row);
                misplaced += int(rise < -0.02 ? pixel[2] > 12 : rise > 0.25 && pixel[2] < 200);
            });
            CAPTURE(pitch);
            CHECK(misplaced == 0);
        }
    }
}

TEST_CASE("a finite world ends exactly at its size, and its sides are closed down to the floor") {
    const TilePyramid tiles = land(150.5, [](double, double) { return 20.0; });
    Studio studio;
    const Capture above = studio.draw(tiles, camera_at({150, 50, 150}, 0, straight_down));
    CHECK(colour_at(above, {150.2, 20, 150.2}) != magenta);
    CHECK(colour_at(above, {150.8, 20, 140}) == magenta);
    const Capture beside = studio.draw(tiles, camera_at({1'500, -500, 75}, 270, 0));
    for (const double height_m : {10, -500, -1'015}) CHECK(colour_at(beside, {150.5, height_m, 75}) != magenta);
    CHECK(colour_at(beside, {150.5, -1'040, 75}) == magenta);
}

TEST_CASE("an L-shaped ridge lies the same way in the picture as in the physics") {
    const auto on_ridge = [](double x, double z) {
        return x >= 40 && z <= 200 && ((x <= 60 && z >= 40) || (x <= 120 && z >= 180));
    };
    const TilePyramid tiles = land(
        256, [&](double x, double z) { return on_ridge(x, z) ? 10.0 : 0.0; },
        [&](double x, double z) {
            return on_ridge(x, z) ? Rgba{0, 255} : Rgba{255};
        });
    const Capture map = Studio().draw(tiles, camera_at({128, 280, 128}, 0, straight_down));
    // North is up and east is right, so the L reads as an L: its foot is at the bottom, and points right.
    CHECK(map.picture(173, 70) == Rgba{0, 255, 0, 255});
    CHECK(map.picture(220, 189) == Rgba{0, 255, 0, 255});
    CHECK(map.picture(220, 70) == Rgba{255, 0, 0, 255});
    CHECK(drawn_at(map, 220, 189).y_m == doctest::Approx(height_at(tiles, 105, 190)).epsilon(0.1));
}

TEST_CASE("on saddles with corners at 0 and 10 m, the drawn ground is the physical ground to 1 cm") {
    const TilePyramid tiles = land(256, [](double x, double z) { return int(x + z) % 2 == 0 ? 10.0 : 0.0; });
    const Capture capture = Studio().draw(tiles, camera_at({127.7, 11.7, 128.2}, 30, -80));
    double worst_m = 0;
    for_each_sample({100, 40, 380, 230}, [&](int column, int row) {
        const WorldPos drawn = drawn_at(capture, column, row);
        worst_m = std::max(worst_m, std::abs(drawn.y_m - height_at(tiles, drawn.x_m, drawn.z_m)));
    });
    CHECK(worst_m < 0.01);
}

TEST_CASE("a ramp through step 0x00FF to 0x0100 is drawn without a spike, near and far") {
    const TilePyramid tiles = land(1'024, [](double x, double) { return endless_shape.range.metres(x / 2); });
    for (const double height_m : {20, 800}) {
        const Capture capture = Studio().draw(tiles, camera_at({512, -1'008 + height_m, 512}, 0, straight_down));
        for (int column = 130; column < 350; ++column) {
            const WorldPos drawn = drawn_at(capture, column, 135);
            REQUIRE(std::abs(drawn.y_m - height_at(tiles, drawn.x_m, drawn.z_m)) < 0.01 + height_m / 2'000);
        }
    }
}

TEST_CASE("the same land 10,000 km out gives the same picture, and a move of 1 mm registers there") {
    constexpr double far_m = 305 * 32'768.0;
    std::vector<Image> materials = flat_materials();
    materials[0] = Image::from(SampleRect::of_size(64, 64), [](int x, int z) {
        return Rgba{uint8_t(x * z * 37), uint8_t(x * 91), 0, 255};
    });
    const auto pictures_at = [&](double origin_m) {
        const FormulaSource source(endless_shape,
                                   [&](double x, double z) { return rugged(x - origin_m, z + origin_m); });
        const WorldPos eye{origin_m + 10, rugged(10, 20) + 1.7, 20 - origin_m};
        TilePyramid tiles(endless_shape);
        Studio studio(materials);
        studio.settings.detail.view_distance_m = 300;
        fetch_view(tiles, source, eye, {.view_distance_m = 300, .focal_px = 234});
        return std::pair(studio.draw(tiles, camera_at(eye, 70, -25)).picture,
                         studio.draw(tiles, camera_at({eye.x_m + 0.001, eye.y_m, eye.z_m}, 70, -25)).picture);
    };
    const auto [here, here_moved] = pictures_at(0);
    const auto [there, there_moved] = pictures_at(far_m);
    CHECK(largest_difference(here, there) == 0);
    CHECK(largest_difference(here_moved, there_moved) == 0);
    CHECK(largest_difference(there, there_moved) > 0);
}

TEST_CASE("where a tile is withheld, its parent shows") {
    TilePyramid tiles =
        land(256, [](double x, double z) { return 0.125 * x + (int(x) % 2 == 1 && int(z) % 2 == 1 ? 3 : 0); });
    tiles.erase({0, 1, 0});
    const Capture capture = Studio().draw(tiles, camera_at({190, 50, 60}, 0, straight_down));
    for (int column = 10; column < 470; column += 7) {
        const WorldPos drawn = drawn_at(capture, column, 100);
        REQUIRE(drawn.y_m == doctest::Approx(0.125 * drawn.x_m).epsilon(0.002));
    }
}

TEST_CASE(
    "weights are normalised over every splat image, keep their colour under any alpha, and default to material 0") {
    std::vector<Image> materials = flat_materials();
    materials.emplace_back(SampleRect::of_size(16, 16), Rgba{0, 200, 200, 255});
    const auto colour_of = [&](const std::vector<Rgba>& weights) {
        Tile tile{.heights = Heights(TileKey{}.samples(), endless_shape.range.step(0))};
        for (const Rgba image : weights) tile.splats.emplace_back(TileKey{}.samples(), image);
        drop_default_images(tile);
        TilePyramid tiles(finite_shape(128));
        tiles.insert(std::make_shared<const Tile>(tile));
        return Image({0, 0, 0, 0},
                     Studio(materials).draw(tiles, camera_at({64, 30, 64}, 0, straight_down)).picture(200, 100));
    };
    const std::vector<std::pair<std::vector<Rgba>, Rgba>> cases{{{}, {255, 0, 0}},
                                                                {{{0, 9, 0, 0}}, {0, 255, 0}},
                                                                {{{0, 0, 254, 1}}, {1, 1, 255}},
                                                                {{{0, 127, 0, 128}}, {128, 255, 128}},
                                                                {{{}, {7}}, {0, 200, 200}},
                                                                {{{50}, {50}}, {128, 100, 100}}};
    for (const auto& [weights, expected] : cases)
        CHECK(largest_difference(colour_of(weights), Image({0, 0, 0, 0}, expected)) <= 1);
}

TEST_CASE("what a patch makes the renderer upload and bake follows the patch's area") {
    TilePyramid tiles = land(512, rugged);
    Studio studio;
    const Camera camera = camera_at({250, 60, 380}, 0, -25);
    studio.draw(tiles, camera);
    const FrameStats whole = studio.stats;
    studio.draw(tiles, camera);
    CHECK(studio.stats.pages_baked + studio.stats.terrain.height_bytes_uploaded == 0);
    must(edit_pyramid(tiles, {Brush{BrushKind::raise, {220, 300}, 4, 1}}));
    studio.draw(tiles, camera);
    CHECK((studio.stats.terrain.height_bytes_uploaded > 0 && studio.stats.terrain.height_bytes_uploaded <= 2'000));
    CHECK((studio.stats.pages_baked > 0 && studio.stats.pages_baked < whole.pages_baked / 8));
}

TEST_CASE("a shader's mistake is reported with its file and line") {
    const TempFolder folder;
    studio_window();
    std::filesystem::copy(FELLWALK_SOURCE_DIR "/shaders", folder / "shaders", std::filesystem::copy_options::recursive);
    must(write_file(folder / "shaders/include/air.glsl", "// One\n// Two\nvec3 broken( {\n"));
    CHECK(mentions(error_of(Renderer::create(folder / "shaders", Scenery::of_pictures(flat_materials(), 4))),
                   "include/air.glsl:3: "));
}

}  // namespace fellwalk
