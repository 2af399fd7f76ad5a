// Baked meshes, drawn.
#include <random>

#include "renderer/prepare/baked_patch.hpp"
#include "renderer/prepare/water.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/land.hpp"
#include "tests/support/studio.hpp"
#include "world/baking/bake.hpp"

namespace fellwalk {
namespace {

double hills(double x, double z) {
    return 14 * std::sin(x / 23) * std::cos(z / 31) + 2 * std::sin(x / 3.7 + z / 5.1);
}

// All but one tile, as a player who stood on it would hold them.
TilePyramid baked_around(const TilePyramid& exact, TileKey underfoot) {
    TilePyramid tiles = exact;
    for (const auto& [key, held] : exact.tiles()) {
        if (key != underfoot)
            tiles.insert(std::make_shared<const Tile>(bake(*held.tile, bake_error(exact.shape(), key.level))));
    }
    return tiles;
}

}  // namespace

TEST_CASE("baked meshes are drawn within their bound, and meet each other, other levels and images with no crack") {
    const TilePyramid exact = whole_pyramid(FormulaSource(finite_shape(1'024), hills));
    TilePyramid tiles = baked_around(exact, {0, 4, 4});
    Studio studio;
    const Capture above = studio.draw(tiles, camera_at({400, 90, 400}, 0, -89));
    double worst_m = 0;
    for_each_sample(above.depth.rect(), [&](int column, int row) {
        const glm::vec2 centre(column + 0.5, row + 0.5);
        const WorldPos drawn =
            above.camera.ray_through(centre).at(above.camera.distance_at(centre, above.depth(column, row)));
        worst_m = std::max(worst_m, std::abs(drawn.y_m - height_at(exact, drawn.x_m, drawn.z_m)));
    });
    CHECK(worst_m < 0.2);

    std::mt19937 random(1);
    const auto between = [&](double low, double high) { return low + (high - low) * double(random() % 1'000) / 1'000; };
    for (int view = 0; view < 60; ++view) {
        if (view == 30) {
            for (const TileKey key : {TileKey{0, 3, 4}, {0, 4, 3}, {0, 5, 3}, {1, 2, 1}}) tiles.erase(key);
        }
        const WorldPos eye{between(490, 540), between(22, 120), between(490, 540)};
        const Capture capture = studio.draw(tiles, camera_at(eye, between(0, 360), between(-89, -58)));
        CAPTURE(view);
        REQUIRE(std::ranges::count(capture.picture.values(), magenta) == 0);
    }
}

TEST_CASE("the sea lies level across a baked slope, and leaves the land above it in place") {
    const WorldShape shape = finite_shape(128);
    const TilePyramid slope = whole_pyramid(FormulaSource(shape, [](double x, double) { return x - 40.5; }));
    const Tile baked = bake(*slope.find({0, 0, 0})->tile, 1);
    REQUIRE(baked.mesh.indices.size() == 6);
    const uint16_t sea_step = shape.range.step(0);
    const Heights surface = surface_heights(baked, baked.key.samples(), sea_step);
    const PatchMesh patch = cut_baked_patch(baked, surface, sea_step, {.window = {0, 0, 64, 64}});
    for (const PatchVertex& vertex : patch.vertices) {
        const double height_m = shape.range.metres(surface(int(vertex.x), int(vertex.z)) + double(vertex.lift));
        CHECK(height_m == doctest::Approx(std::max(0.0, vertex.x - 40.5)));
    }
    CHECK(std::ranges::count(patch.vertices, 40.5F, &PatchVertex::x) >= 2);
}

}  // namespace fellwalk
