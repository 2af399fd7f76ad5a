#include "client/app/third_person.hpp"

#include <random>

#include "client/app/graphics_settings.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/land.hpp"

namespace fellwalk {
namespace {

struct Scene {
    TilePyramid tiles;
    Outdoors outdoors = stock_outdoors();
    ThirdPerson camera;

    explicit Scene(const HeightAt& height) : tiles(whole_pyramid(FormulaSource(finite_shape(128), height))) {
        outdoors.sea_level_m.reset();
        camera.follow(true, {}, 0, 1);
    }

    WorldPos head_at(double x_m, double z_m) const { return {x_m, height_at(tiles, x_m, z_m) + eye_height_m, z_m}; }
    WorldPos eye(WorldPos head, double heading, double pitch) const {
        return camera.eye(head, direction_of(heading, pitch), tiles, outdoors);
    }
};

double flat(double /*x_m*/, double /*z_m*/) {
    return 10;
}

}  // namespace

TEST_CASE("the third-person camera stands behind the player, and returns to their eye") {
    Scene scene(flat);
    const WorldPos head = scene.head_at(64, 64), eye = scene.eye(head, 90, 0);
    CHECK(eye.x_m == doctest::Approx(64 - ThirdPerson::full_boom_m));
    CHECK(eye.y_m > head.y_m);
    scene.camera.follow(false, {}, 0, 0.1);
    CHECK((scene.eye(head, 90, 0).x_m > eye.x_m && scene.eye(head, 90, 0).x_m < 64));
    scene.camera.follow(false, {}, 0, 1);
    CHECK(scene.eye(head, 90, 0) == head);
}

TEST_CASE("among crags, at any heading and pitch, the camera is above the ground and sees the player's head") {
    const Scene scene(
        [](double x_m, double z_m) { return 20 + 2 * std::sin(x_m * 0.9) * std::cos(z_m * 0.7) + (x_m > 64 ? 8 : 0); });
    std::mt19937 random(1);
    const auto between = [&](double low, double high) {
        return low + (high - low) * double(random()) / double(std::mt19937::max());
    };
    int shortened = 0, buried = 0;
    for (int trial = 0; trial < 2'000; ++trial) {
        const WorldPos head = scene.head_at(between(50, 78), between(50, 78));
        const WorldPos eye = scene.eye(head, between(0, 360), between(-89, 89));
        shortened += int(std::hypot(eye.x_m - head.x_m, eye.y_m - head.y_m, eye.z_m - head.z_m) < 3);
        for (int part = 0; part <= 20; ++part) {
            const auto along = [&](double WorldPos::*axis) { return std::lerp(head.*axis, eye.*axis, part / 20.0); };
            buried +=
                int(along(&WorldPos::y_m) < height_at(scene.tiles, along(&WorldPos::x_m), along(&WorldPos::z_m)) + 0.3);
        }
    }
    CHECK(buried == 0);
    CHECK(shortened > 500);
}

TEST_CASE("looking up slides the camera along the ground, with no jump") {
    const Scene scene(flat);
    const WorldPos head = scene.head_at(64, 64);
    for (int tenths = 300; tenths < 890; ++tenths) {
        const WorldPos eye = scene.eye(head, 0, tenths / 10.0);
        REQUIRE(eye.y_m == doctest::Approx(10 + ThirdPerson::clearance_m).epsilon(1e-4));
        REQUIRE(std::abs(eye.z_m - scene.eye(head, 0, (tenths + 1) / 10.0).z_m) < 0.02);
    }
}

TEST_CASE("the camera stays above the water while the swimmer's head is, and follows a diver under") {
    Scene scene(flat);
    scene.outdoors.sea_level_m = 30;
    CHECK(scene.eye({64, 30.35, 64}, 0, 40).y_m > 30);
    CHECK(scene.eye({64, 28, 64}, 0, 40).y_m < 27);
}

TEST_CASE("the figure turns the way that the player moves, by the shorter way") {
    ThirdPerson camera;
    const WalkState westward{.east_m_per_s = -3};
    camera.follow(true, westward, 350, 0.01);
    CHECK(camera.body({}, westward, false).facing_degrees == doctest::Approx(342));
    camera.follow(true, westward, 0, 1);
    CHECK(camera.body({}, westward, false).facing_degrees == doctest::Approx(270));
}

}  // namespace fellwalk
