#include <rapidcheck.h>

#include <map>
#include <set>

#include "renderer/prepare/patch_mesh.hpp"
#include "renderer/select/horizon.hpp"
#include "renderer/select/patch_tree.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/land.hpp"
#include "tests/support/studio.hpp"

namespace fellwalk {

TEST_CASE("a mesh covers its window exactly, facing up, with no gap inside") {
    const Tile tile = make_tile(*must(make_diamond_square({})), {3, 0, 0});
    const Splits splits = measure_splits(tile.heights);
    CHECK(rc::check([&] {
        const double side = *rc::gen::element(0.25, 1.0, 8.0, 64.0), corner = side * *rc::gen::inRange(0, 2),
                     cut = *rc::gen::element(1.0, 0.625);
        const Area window{corner, side, corner + cut * side, 2 * side};
        const PatchMesh mesh =
            build_patch_mesh(tile.heights, splits, {window, *rc::gen::resize(100, rc::gen::inRange(0, 120))});
        double area = 0;
        std::multiset<std::array<float, 4>> edges;
        for (size_t first = 0; first < mesh.indices.size(); first += 3) {
            const auto at = [&](size_t index) { return mesh.vertices[mesh.indices[first + index % 3]]; };
            const double twice = (at(1).z - at(0).z) * (at(2).x - at(0).x) - (at(1).x - at(0).x) * (at(2).z - at(0).z);
            RC_ASSERT(twice >= 0);
            area += twice / 2;
            for (size_t index = 0; index < 3; ++index)
                edges.insert({at(index).x, at(index).z, at(index + 1).x, at(index + 1).z});
        }
        RC_ASSERT(area == cut * side * side);
        for (const auto& [x0, z0, x1, z1] : edges) {
            const bool on_rim = (x0 == x1 && (x0 == window.west_m || x0 == window.east_m)) ||
                                (z0 == z1 && (z0 == window.north_m || z0 == window.south_m));
            RC_ASSERT(on_rim || edges.contains({x1, z1, x0, z0}));
        }
    }));
}

TEST_CASE("a fully morphed mesh is the mesh of the next rung") {
    const Tile tile = make_tile(*must(make_diamond_square({})), {3, 0, 0});
    const Splits splits = measure_splits(tile.heights);
    const PatchMesh fine = build_patch_mesh(tile.heights, splits, {{0, 0, 64, 64}, 56}),
                    coarse = build_patch_mesh(tile.heights, splits, {{0, 0, 64, 64}, 57});
    CHECK(coarse.indices.size() < fine.indices.size());
    std::map<std::pair<float, float>, float> morphed;
    for (const PatchVertex& vertex : fine.vertices) morphed[{vertex.x, vertex.z}] = vertex.coarse_lift;
    for (const PatchVertex& vertex : coarse.vertices)
        REQUIRE(morphed.at({vertex.x, vertex.z}) == doctest::Approx(vertex.lift));
}

TEST_CASE("a wall hides only what is wholly behind and below it, in every direction") {
    for (const auto& [east, south] : {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}) {
        Horizon horizon({0, 0, 0});
        horizon.raise(Area::around({100.0 * east, 100.0 * south}, 30), 50);
        const GroundPos behind{400.0 * east, 400.0 * south};
        CHECK(horizon.hides({Area::around(behind, 20), 0, 100}));
        CHECK(!horizon.hides({Area::around(behind, 20), 0, 300}));
        CHECK(!horizon.hides({Area::around(behind, 200), 0, 10}));
        CHECK(!horizon.hides({Area::around({-behind.x_m, -behind.z_m}, 20), 0, 1}));
    }
}

TEST_CASE("selection keeps to its budgets while the camera spins, and draws only patches whose pages it has baked") {
    const TilePyramid tiles =
        whole_pyramid(*must(make_diamond_square({.max_height_m = 400, .seeding_high_m = 40, .size_m = 1'024})));
    const RenderSettings settings{.pages_per_frame = 8, .max_pages = 200};
    const Scenery scenery = Scenery::of_pictures({Image(SampleRect::of_size(400, 400))}, 4);
    PatchTree tree;
    std::set<TileKey> baked;
    for (int frame = 0; frame < 400; ++frame) {
        const WorldPos eye{300.0 + std::min(frame, 200), height_at(tiles, 300 + std::min(frame, 200), 500) + 2, 500};
        const Frame now{.camera = camera_at(eye, 9 * std::min(frame, 200), -10), .elapsed_s = 0.05};
        const Selection selection = select_patches(tree, {tiles, scenery, now, settings});
        for (const TileKey key : selection.pages_to_drop) REQUIRE(baked.erase(key) == 1);
        baked.insert(selection.pages_to_bake.begin(), selection.pages_to_bake.end());
        REQUIRE(selection.pages_to_bake.size() <= (frame < 399 ? 8 : 0));
        REQUIRE(baked.size() <= 200);
        for (const PatchDraw& draw : selection.draws)
            REQUIRE((baked.contains(draw.patch) && (draw.fade == 1 || baked.contains(draw.patch.parent()))));
    }
}

}  // namespace fellwalk
