// Each detector is shown a sound frame, and then one with its fault planted in the real renderer.
#include "client/script/image_difference.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/land.hpp"
#include "tests/support/studio.hpp"

namespace fellwalk {
namespace {

struct Scene {
    TilePyramid tiles = whole_pyramid(
        *must(make_diamond_square({.seed = 2, .max_height_m = 500, .seeding_high_m = 40, .size_m = 1'024})));
    Studio studio;
    Camera aloft = camera_at({512, height_at(tiles, 512, 800) + 120, 800}, 10, -35);
    Camera standing = camera_at({512, height_at(tiles, 512, 800) + eye_height_m, 800}, 10, -30);

    Scene() { studio.frame.plain = {{-0.58F, 0.52F, 0.627F}, glm::vec3(0.8F), glm::vec3(0.4F), {0.7F, 0.8F, 0.9F}}; }

    Capture draw(const Camera& camera) { return studio.draw(tiles, camera); }
};

}  // namespace

TEST_CASE_FIXTURE(Scene, "cracks are found when the skirts are taken away") {
    const Capture sound = draw(aloft);
    CHECK(!find_holes(sound, tiles, 16'000));
    studio.settings.skirts = false;
    const Capture cracked = draw(aloft);
    const Finding finding = find_holes(cracked, tiles, 16'000).value();
    CHECK(cracked.depth(finding.pixel->x, finding.pixel->y) > sound.depth(finding.pixel->x, finding.pixel->y));
}

TEST_CASE_FIXTURE(Scene, "land lost to culling is found when the frustum is stale") {
    const Capture sound = draw(aloft);
    studio.frame.frozen_camera = camera_at(aloft.eye, 90, -35);
    const Capture stale = draw(aloft);
    studio.frame.frozen_camera.reset();
    studio.settings.culling = false;
    CHECK(!find_lost_land(sound, draw(aloft)));
    CHECK(mentions(find_lost_land(stale, draw(aloft)).value().what, "culling lost"));
}

TEST_CASE_FIXTURE(Scene, "a pop is found when detail arrives at once, and not when it fades in") {
    const auto stripes = [](double x, double) { return int(x) / 6 % 2 == 0 ? Rgba{255} : Rgba{0, 255}; };
    tiles = whole_pyramid(FormulaSource(
        finite_shape(1'024), [](double, double) { return 0.0; }, stripes));
    aloft.eye.y_m = 120;
    for (const double fade_s : {1e6, 0.0}) {
        studio.frame.settle = true;
        studio.settings = {.detail = {.sample_px = 30, .stop_error_px = 200}, .pages_per_frame = 256, .fade_s = fade_s};
        Capture before = draw(aloft);
        studio.frame.settle = false;
        studio.frame.elapsed_s = 1.0 / 60;
        studio.settings.detail.sample_px = 3;
        bool popped = false;
        for (int frame = 0; frame < 4; ++frame) {
            const Capture now = draw(aloft);
            popped |= find_pop(std::exchange(before, now), now).has_value();
        }
        CHECK(popped == (fade_s == 0));
    }
}

TEST_CASE_FIXTURE(Scene, "flicker is found when the detail will not settle") {
    const Capture first = draw(aloft);
    CHECK(!find_flicker(first, draw(aloft)));
    studio.settings.error_px *= 1.5;
    CHECK(find_flicker(first, draw(aloft)));
}

TEST_CASE_FIXTURE(Scene, "ground that is drawn 6 cm from the physical ground is found") {
    const Capture capture = draw(standing);
    CHECK(!find_misplaced_ground(capture, tiles));
    must(edit_pyramid(tiles, {Brush{BrushKind::raise, {512, 797}, 3, 0.0625}}));
    CHECK(mentions(find_misplaced_ground(capture, tiles).value().what, "from where a player stands"));
}

TEST_CASE_FIXTURE(Scene, "a walker whom the ground has risen over is found") {
    const WalkState walker{.feet = {512, height_at(tiles, 512, 800), 800}};
    CHECK(!find_buried_walker(walker, tiles));
    must(edit_pyramid(tiles, {Brush{BrushKind::raise, {512, 800}, 3, 0.5}}));
    CHECK(mentions(find_buried_walker(walker, tiles).value().what, "0.500 m under"));
    CHECK(!find_buried_walker(step_walk(walker, {}, tiles).value(), tiles));
}

TEST_CASE("the perceptual difference ignores faint noise, and measures a real change by its area") {
    const Image grey(SampleRect::of_size(100, 100), Rgba{120, 130, 110, 255});
    const Image noisy = Image::from(grey.rect(), [](int x, int z) {
        return Rgba{uint8_t(117 + (x * 7 + z * 3) % 7), 130, 110, 255};
    });
    Image blotted = grey;
    blotted.paste(Image({10, 10, 29, 19}, Rgba{150, 110, 110, 255}));
    CHECK(visible_percent(perceived_difference(grey, noisy)) == 0);
    CHECK(visible_percent(perceived_difference(grey, blotted)) == 2);
}

}  // namespace fellwalk
