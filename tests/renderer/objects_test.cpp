// What stands on the land.
#include <glm/gtc/epsilon.hpp>

#include <algorithm>
#include <functional>
#include <memory>

#include "renderer/objects/built_in_models.hpp"
#include "renderer/objects/standing.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/land.hpp"
#include "tests/support/studio.hpp"

namespace fellwalk {
namespace {

constexpr uint16_t post_id = 1;

// Red, 2 m wide and 10 m tall.
Model post() {
    Model model = *limb_model();
    for (ModelVertex& vertex : model.levels[0][0].vertices) {
        vertex.position[1] = 5 * (vertex.position[1] + 1);
        vertex.colour = {255, 0, 0, 255};
    }
    return model;
}

bool is_red(Rgba pixel) {
    return pixel[0] > pixel[1] + 50 && pixel[0] > pixel[2] + 50;
}

struct Field {
    Outdoors outdoors{.materials = {{.mean = {128, 128, 128, 255}, .mottle = 0}},
                      .clouds = 0,
                      .catalogue = {{post_id, "post", asset_name(0)}}};
    TilePyramid tiles = whole_pyramid(FormulaSource(finite_shape(1'024), [](double, double) { return 0.0; }));
    Studio studio{scenery_of(outdoors, {post()})};

    void change(TileKey key, const std::function<void(Tile&)>& how) {
        Tile tile = *tiles.find(key)->tile;
        how(tile);
        tiles.insert(std::make_shared<const Tile>(std::move(tile)));
    }

    // In the cell whose middle is 500.5, 500.5.
    void place(Placement placement) {
        change({0, 3, 3},
               [&](Tile& tile) { (tile.objects = Grid<Rgba>(cells_of(tile.key)))(500, 500) = placement.pixel(); });
    }

    Capture from_south(double distance_m, double height_m = 5) {
        return studio.draw(tiles, camera_at({500.5, height_m, 500.5 + distance_m}, 0, 0));
    }
};

}  // namespace

TEST_CASE("an object turns about z first, then x, then y") {
    const auto top_after = [](Placement placement) {
        return Standing{.placement = placement}.rotation() * glm::vec3(0, 1, 0);
    };
    CHECK(glm::distance(top_after({1, 0, 0, 8}), {-1, 0, 0}) < 1e-5F);
    CHECK(glm::distance(top_after({1, 0, 8, 0}), {0, 0, 1}) < 1e-5F);
    CHECK(glm::distance(top_after({1, 0, 8, 8}), {-1, 0, 0}) < 1e-5F);
    CHECK(glm::distance(top_after({1, 16, 8, 0}), {1, 0, 0}) < 1e-5F);
}

TEST_CASE_FIXTURE(Field, "an object stands on the ground as a mesh and as a sprite, and follows it when it is raised") {
    place({post_id});
    for (const double ground_m : {0, 20}) {
        if (ground_m > 0) must(edit_pyramid(tiles, {Brush{BrushKind::raise, {500.5, 500.5}, 9, ground_m}}));
        for (const double distance_m : {10, 90}) {
            const Capture capture = from_south(distance_m, ground_m + 5);
            CAPTURE(distance_m);
            CHECK((studio.stats.objects.triangles > 2) == (distance_m < 20));
            for (const double up_m : {1.5, 9.0}) CHECK(is_red(colour_at(capture, {500.5, ground_m + up_m, 500.5})));
            for (const WorldPos beside : {WorldPos{500.5, ground_m + 10.7, 500.5}, {502.2, ground_m + 5, 500.5}})
                CHECK(!is_red(colour_at(capture, beside)));
        }
    }
}

TEST_CASE_FIXTURE(Field, "a mesh dissolves into its sprite with no gap") {
    place({post_id});
    for (int step = 0; step < 12; ++step) {
        const Capture capture = from_south(10.5 + 0.2 * step);
        REQUIRE(std::ranges::all_of(capture.picture.cropped({232, 100, 248, 170}).values(), is_red));
    }
}

TEST_CASE_FIXTURE(Field, "a fallen object lies down at any distance") {
    place({post_id, 0, 0, 8});
    const Capture capture = from_south(60);
    CHECK(is_red(colour_at(capture, {495, 0.5, 500.5})));
    CHECK(!is_red(colour_at(capture, {500.5, 6, 500.5})));
}

TEST_CASE_FIXTURE(Field, "an object casts its shadow away from the sun") {
    place({post_id});
    const Capture capture = studio.draw(tiles, camera_at({500, 45, 500}, 0, -89.9));
    const glm::vec3 to_sun = Daylight::at(studio.frame.hour).to_sun, reach = 6.0F * to_sun / to_sun.y;
    CHECK(colour_at(capture, {500.5 - reach.x, 0, 500.5 - reach.z})[0] <
          0.7 * colour_at(capture, {500.5 + reach.x, 0, 500.5 + reach.z})[0]);
}

TEST_CASE_FIXTURE(Field, "an unknown id and a broken model show a marker, and a model on its way shows nothing") {
    const auto has_marker = [&] {
        const Rgba pixel = colour_at(from_south(5, 1.6), {500.5, 1.6, 500.5});
        return pixel[0] > pixel[1] + 50 && pixel[2] > pixel[1] + 50;
    };
    place({4'000});
    CHECK(has_marker());
    place({post_id});
    studio.renderer.set_scenery(scenery_of(outdoors));
    CHECK(!has_marker());
    for (const Asset& wrong : {Asset(Error{"broken"}), Asset(Image(SampleRect::of_size(2, 2)))}) {
        studio.renderer.set_scenery(scenery_of(outdoors, {wrong}));
        CHECK(has_marker());
    }
}

TEST_CASE_FIXTURE(Field, "cover carries a forest on beyond the objects, first as sprites and then as paint") {
    outdoors.catalogue[0].natural = true;
    studio.renderer.set_scenery(scenery_of(outdoors, {post()}));
    for (int level = 1; level <= 3; ++level) {
        for_each_sample(tiles.shape().tiles_over(tiles.shape().extent(), level), [&](int x, int z) {
            change({level, x, z}, [](Tile& tile) {
                tile.cover = Grid<Rgba>(tile.key.samples(), Cover{200, post_id}.pixel());
            });
        });
    }
    const Camera camera = camera_at({500, 60, 1'000}, 0, -10);
    studio.draw(tiles, camera);
    CHECK(studio.stats.objects.objects > 500);
    studio.settings.object_distance_m = 0;
    const Capture painted = studio.draw(tiles, camera);
    CHECK(studio.stats.objects.objects == 0);
    CHECK(is_red(colour_at(painted, {500, 0, 300})));
}

TEST_CASE_FIXTURE(Field, "grass grows only on a grassy material near the eye, and sways") {
    from_south(0, 1.7);
    CHECK(studio.stats.objects.triangles == 0);
    outdoors.materials[0].grass = 1;
    studio.renderer.set_scenery(scenery_of(outdoors));
    const Image before = from_south(0, 1.7).picture;
    CHECK(studio.stats.objects.triangles > 1'000);
    studio.frame.animation_s = 0.7;
    CHECK(largest_difference(before, from_south(0, 1.7).picture) > 10);
    from_south(0, 40);
    CHECK(studio.stats.objects.triangles == 0);
}

TEST_CASE_FIXTURE(Field, "a figure stands where its player does, and moves its legs") {
    const Image empty = from_south(4, 1).picture;
    studio.frame.figures = {{.feet = {500.5, 0, 500.5}, .heading_degrees = 90, .pace = 1}};
    const Capture standing = from_south(4, 1);
    const glm::ivec2 chest = standing.camera.pixel_of({500.5, 1.3, 500.5}).value();
    CHECK(standing.camera.distance_at(chest, standing.depth(chest.x, chest.y)) == doctest::Approx(3.8).epsilon(0.05));
    studio.frame.figures[0].stride_turns = 0.25;
    CHECK(largest_difference(standing.picture, from_south(4, 1).picture) > 30);
    CHECK(largest_difference(standing.picture, empty) > 30);
}

}  // namespace fellwalk
