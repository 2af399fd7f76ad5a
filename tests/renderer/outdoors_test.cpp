// Materials, light, sky and water, as a player sees them.
#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <vector>

#include "renderer/prepare/land_light.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/land.hpp"
#include "tests/support/studio.hpp"

namespace fellwalk {
namespace {

constexpr double straight_down = -89.9;

TerrainMaterial plain_material(Rgba colour) {
    return {.mean = colour, .mottle = 0};
}

const Outdoors grey_outdoors{.materials = {plain_material({128, 128, 128, 255})}, .clouds = 0};

TilePyramid land(
    double side_m, const HeightAt& height, const WeightsAt& weights = [](double, double) { return Rgba{255}; }) {
    return whole_pyramid(FormulaSource(finite_shape(side_m), height, weights));
}

int brightness(Rgba pixel) {
    return pixel[0] + pixel[1] + pixel[2];
}

// How often the brightness crosses its own mean, along a line of pixels.
int crossings(const Image& picture, const SampleRect& line) {
    std::vector<int> values;
    for_each_sample(line, [&](int x, int y) { values.push_back(brightness(picture(x, y))); });
    const int mean = std::accumulate(values.begin(), values.end(), 0) / int(values.size());
    int count = 0;
    for (size_t index = 1; index < values.size(); ++index)
        count += int((values[index] > mean) != (values[index - 1] > mean));
    return count;
}

}  // namespace

TEST_CASE("eight of a world's 32 materials each show on one tile, and cost a frame nothing more than one does") {
    Outdoors outdoors;
    for (int index = 0; index < 32; ++index) {
        const auto lit = [&](int bit) { return uint8_t((index / 4 >> bit & 1) != 0 && index % 4 == 3 ? 200 : 20); };
        outdoors.materials.push_back(plain_material({lit(0), lit(1), lit(2), 255}));
    }
    const auto draw_stripes = [&](int count, Studio& studio) {
        Tile tile{.heights = Heights(TileKey{}.samples(), endless_shape.range.step(0))};
        for (int image = 0; image < count; ++image)
            tile.splats.push_back(Splat::from(tile.key.samples(), [&](int x, int) {
                return Rgba{0, 0, 0, uint8_t(x / 3 % count == image ? 255 : 0)};
            }));
        TilePyramid tiles(finite_shape(128));
        tiles.insert(std::make_shared<const Tile>(tile));
        studio.draw(tiles, camera_at({60, 100, 64}, 0, straight_down));
        return studio.draw(tiles, camera_at({60, 100, 64}, 0, straight_down));
    };
    Studio many(scenery_of(outdoors)), one(scenery_of(outdoors));
    const Capture capture = draw_stripes(8, many);
    for (int stripe = 0; stripe < 8; ++stripe) {
        const Rgba pixel = colour_at(capture, {49.0 + 3 * stripe, 0, 64});
        for (int channel = 0; channel < 3; ++channel) CHECK((pixel[channel] > 120) == ((stripe >> channel & 1) != 0));
    }
    draw_stripes(1, one);
    CHECK(many.stats.draw_calls == one.stats.draw_calls);
}

TEST_CASE("sand fills between stones, where an even mix would be neither") {
    const Image stones = Image::from(SampleRect::of_size(256, 256), [](int x, int) {
        return Rgba{200, 0, 0, uint8_t(x % 8 < 4 ? 255 : 0)};
    });
    Outdoors outdoors{
        .materials = {{.surface = {asset_name(0)}, .mean = {200, 0, 0, 255}, .repeat_m = 6.9, .mottle = 0},
                      plain_material({0, 200, 0, 255})}};
    const TilePyramid tiles = land(
        128, [](double, double) { return 0.0; },
        [](double, double) {
            return Rgba{128, 127};
        });
    const Capture capture =
        Studio(scenery_of(outdoors, {stones})).draw(tiles, camera_at({64, 4, 64}, 0, straight_down));
    const auto share_of = [&](int channel) {
        const auto pure = std::ranges::count_if(capture.picture.values(),
                                                [&](Rgba pixel) { return pixel[channel] > 4 * pixel[1 - channel]; });
        return double(pure) / double(capture.picture.values().size());
    };
    CHECK(share_of(0) > 0.25);
    CHECK(share_of(1) > 0.25);
}

TEST_CASE("a cliff's material keeps its own scale, and is not stretched") {
    // Bands 2 m apart. Laid from above, a face that rises 4 m in 1 would show a quarter as many.
    const Image bands = Image::from(SampleRect::of_size(64, 64), [](int, int row) {
        const auto grey = uint8_t(row % 32 < 16 ? 230 : 30);
        return Rgba{grey, grey, grey, 128};
    });
    const Outdoors outdoors{.materials = {{.surface = {asset_name(0)}, .mean = {130, 130, 130, 255}, .mottle = 0}}};
    const TilePyramid tiles = land(128, [](double, double z) { return 4 * std::clamp(64 - z, 0.0, 40.0); });
    const Capture capture = Studio(scenery_of(outdoors, {bands})).draw(tiles, camera_at({64, 80, 74}, 0, 0));
    const int top = int(capture.camera.pixel_of({64, 90, 41.5}).value().y),
              bottom = int(capture.camera.pixel_of({64, 70, 46.5}).value().y);
    CHECK(std::abs(crossings(capture.picture, {240, top, 240, bottom}) - 20) <= 4);
}

TEST_CASE("a ridge's shadow reaches for kilometres, at every level, and a valley sees less sky than a plain") {
    const auto ridge = [](double x, double z) {
        return std::max(0.0, 600 - 0.6 * std::abs(x - 1'024)) + std::min(0.0, 0.8 * std::abs(z - 2'000) - 160);
    };
    const FormulaSource source(endless_shape, ridge);
    TilePyramid tiles(endless_shape);
    const Detail detail{.view_distance_m = 8'000, .sample_px = 6, .stop_error_px = 50};
    for (const WorldPos eye : {WorldPos{3'000, 0, 0}, {5'000, 0, 0}, {9'000, -160, 2'000}})
        fetch_view(tiles, source, eye, detail);
    const glm::vec3 to_sun = glm::normalize(glm::vec3(-1, 0.2F, 0));  // The shadow ends 3 km from the crest.
    for (const int level : {0, 2, 4}) {
        const auto light_at = [&](int x_m, int z_m) {
            const int x = x_m >> level, z = z_m >> level;
            const LandLight light = light_land(tiles, level, {x, z, x + 2, z + 2}, to_sun);
            return glm::vec2(light.sun(x, z, float(ridge(x_m, z_m))), light.sky(x, z));
        };
        CAPTURE(level);
        CHECK(light_at(3'008, 0).x == 0);
        CHECK(light_at(5'008, 0).x == 1);
        CHECK(light_at(9'008, 2'000).y < 0.7F * light_at(5'008, 0).y);
    }
}

TEST_CASE("shadows catch up with an edit far away, and with the hour") {
    TilePyramid tiles = land(1'024, [](double, double) { return 0.0; });
    Studio studio(scenery_of(grey_outdoors));
    studio.frame.hour = 17;
    const WorldPos place{700, 0, 500};
    const Camera camera = camera_at({700, 120, 500}, 0, straight_down);
    const int sunny = brightness(colour_at(studio.draw(tiles, camera), place));
    const auto after_a_while = [&] {
        studio.frame.settle = false;
        studio.frame.elapsed_s = 0.1;
        for (int frame = 0; frame < 30; ++frame) studio.draw(tiles, camera);
        return brightness(colour_at(studio.draw(tiles, camera), place));
    };
    must(edit_pyramid(tiles, {Brush{BrushKind::raise, {350, 540}, 170, 300}}));
    CHECK(after_a_while() < 0.85 * sunny);
    studio.frame.hour = 12;
    CHECK(after_a_while() > sunny);
}

TEST_CASE("the sun rises in the east and sets in the west, and the night is dark but never black") {
    CHECK(Daylight::at(7).to_sun.x > 0.9F);
    CHECK(Daylight::at(12).to_sun.z > 0.5F);
    CHECK(Daylight::at(17).to_sun.x < -0.9F);
    const TilePyramid tiles = land(256, [](double, double) { return 0.0; });
    Studio studio(scenery_of(grey_outdoors));
    const auto ground_at = [&](double hour) {
        studio.frame.hour = hour;
        return brightness(studio.draw(tiles, camera_at({128, 20, 128}, 0, 0)).picture(240, 250));
    };
    CHECK((ground_at(0) > 60 && ground_at(0) < ground_at(12) / 2));
}

TEST_CASE("endless land fades into the sky with no edge, by day, at dusk and at night") {
    TilePyramid tiles(endless_shape);
    Studio studio(scenery_of(grey_outdoors));
    studio.settings.detail = {.view_distance_m = 4'000, .focal_px = 234};
    fetch_view(tiles, FormulaSource(endless_shape, [](double, double) { return 0.0; }), {0, 900, 0},
               studio.settings.detail);
    for (const double hour : {12.0, 18.2, 1.0}) {
        studio.frame.hour = hour;
        const Image picture = studio.draw(tiles, camera_at({0, 900, 0}, 200, -12)).picture;
        for (int row = 70; row < 200; ++row)
            REQUIRE(std::abs(brightness(picture(240, row)) - brightness(picture(240, row + 1))) < 45);
    }
}

TEST_CASE("water darkens with depth, moves only as time passes, and surrounds a diver") {
    Outdoors outdoors{.materials = {plain_material({200, 180, 140, 255})}, .sea_level_m = 0, .clouds = 0};
    const TilePyramid tiles = land(256, [](double, double z) { return (z - 200) / 8; });
    Studio studio(scenery_of(outdoors));
    const Capture above = studio.draw(tiles, camera_at({128, 80, 180}, 0, straight_down));
    const int dry = colour_at(above, {128, 1, 208})[0], shallow = colour_at(above, {128, 0, 196})[0],
              deep = colour_at(above, {128, 0, 150})[0];
    CHECK((dry > shallow + 20 && shallow > deep + 20));

    const Camera wading = camera_at({128, 1, 195}, 0, -10);
    const Image before = studio.draw(tiles, wading).picture;
    CHECK(largest_difference(before, studio.draw(tiles, wading).picture) == 0);
    studio.frame.animation_s = 1;
    CHECK(largest_difference(before, studio.draw(tiles, wading).picture) > 8);

    const Capture dived = studio.draw(tiles, camera_at({128, -3, 150}, 0, -20));
    CHECK(dived.picture(240, 20)[0] < dived.picture(240, 20)[2] / 2);
    CHECK(dived.camera.distance_at({240, 260}, dived.depth(240, 260)) > 3.3);  // The bed shows, and not the surface.
}

TEST_CASE("a shallow beach holds its outline from 5 km, as the camera trembles") {
    const Outdoors outdoors{.materials = {plain_material({220, 40, 40, 255})}, .sea_level_m = 0, .clouds = 0};
    const FormulaSource source(endless_shape,
                               [](double x, double z) { return (-z - 5'000 + 300 * std::sin(x / 400)) / 200; });
    TilePyramid tiles(endless_shape);
    fetch_view(tiles, source, {0, 700, 0}, {.view_distance_m = 9'000, .focal_px = 234});
    Studio studio(scenery_of(outdoors));
    const auto shore = [&](double shift_m) {
        return studio.draw(tiles, camera_at({shift_m, 700 + shift_m, shift_m}, 0, -8))
            .picture.cropped({0, 122, 479, 142});
    };
    const Image first = shore(0);
    CHECK(first(240, 124)[0] > first(240, 141)[0] + 30);
    for (const double shift_m : {0.003, 0.011, 0.04}) CHECK(largest_difference(first, shore(shift_m)) <= 4);
}

TEST_CASE("a broken picture shows a chequerboard, and one that has not arrived its mean colour") {
    const Outdoors outdoors{
        .materials = {{.surface = {asset_name(0), asset_name(0)}, .mean = {20, 160, 20, 255}, .mottle = 0}}};
    const TilePyramid tiles = land(128, [](double, double) { return 0.0; });
    const Camera camera = camera_at({64, 6, 64}, 0, straight_down);
    Studio studio(scenery_of(outdoors));
    const Rgba waiting = studio.draw(tiles, camera).picture(240, 135);
    CHECK(waiting[1] > 3 * waiting[0]);
    studio.renderer.set_scenery(scenery_of(outdoors, {Error{"broken"}}));
    const Image picture = studio.draw(tiles, camera).picture;
    CHECK(crossings(picture, {0, 135, 479, 135}) >= 6);
    CHECK(std::ranges::any_of(picture.values(), [](Rgba pixel) { return pixel[0] > 2 * pixel[1]; }));
}

TEST_CASE("anti-aliasing softens the skyline, and any render scale fills the window") {
    const TilePyramid tiles = land(256, [](double x, double) { return x / 7; });
    const Camera camera = camera_at({128, 30, 250}, 0, -5);
    Studio studio;
    const auto in_between = [&] {
        return std::ranges::count_if(studio.draw(tiles, camera).picture.values(),
                                     [](Rgba pixel) { return pixel[2] > 20 && pixel[2] < 235; });
    };
    CHECK(in_between() == 0);
    studio.settings.samples = 4;
    CHECK(in_between() > 100);
    for (const double scale : {0.5, 1.5}) {
        studio.settings.render_scale = scale;
        const Image picture = studio.draw(tiles, camera).picture;
        for (const int column : {0, 479})
            CHECK((picture(column, 0) == magenta && picture(column, 269) == Rgba{255, 0, 0, 255}));
    }
}

}  // namespace fellwalk
