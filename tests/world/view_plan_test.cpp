#include <numbers>
#include <set>

#include "tests/support/checks.hpp"
#include "tests/support/land.hpp"
#include "world/packing/packed_tile.hpp"

namespace fellwalk {
namespace {

// By marching along each bearing, which shares no code with the plan's own estimate.
std::vector<double> skyline_px(const TilePyramid& tiles, WorldPos eye) {
    std::vector<double> skyline;
    for (int degrees = 0; degrees < 360; ++degrees) {
        const double east = std::sin(degrees * std::numbers::pi / 180),
                     south = std::cos(degrees * std::numbers::pi / 180);
        double tangent = -1e9, distance_m = 1;
        while ((distance_m += 0.3 + distance_m / 400) < Detail{}.view_distance_m) {
            const Ground ground =
                tiles.best_ground_at({eye.x_m + east * distance_m, eye.z_m + south * distance_m}).value();
            tangent = std::max(tangent, (ground.height_m - eye.y_m) / distance_m);
        }
        skyline.push_back(tangent * Detail{}.focal_px);
    }
    return skyline;
}

}  // namespace

TEST_CASE("a playable view has exact ground underfoot, land all round, and a skyline within 8 pixels") {
    for (uint64_t seed = 1; seed <= 3; ++seed) {
        CAPTURE(seed);
        const std::unique_ptr<Source> source = seed < 3 ? make_highlands({seed}) : must(make_diamond_square({seed}));
        const WorldPos eye = eye_at_spawn(*source);
        TilePyramid tiles(source->shape());
        fetch_view(tiles, *source, eye, {}, true);
        CHECK(tiles.ground_at(eye.ground()));
        CHECK(tiles.tiles().size() < 40);
        const std::vector<double> early = skyline_px(tiles, eye);
        fetch_view(tiles, *source, eye);
        const std::vector<double> last = skyline_px(tiles, eye);
        double worst_px = 0;
        for (size_t bearing = 0; bearing < last.size(); ++bearing)
            worst_px = std::max(worst_px, std::abs(early[bearing] - last[bearing]));
        CHECK(worst_px <= 8);
    }
}

TEST_CASE("the default world is playable in 400 KB, and its whole view takes less than 4 MB") {
    constexpr double packet_overhead = 1.05;
    const std::shared_ptr<const Source> source = must(make_generator({})).source;
    const WorldPos eye = eye_at_spawn(*source);
    TilePyramid tiles(source->shape());
    const auto bytes_for_view = [&](bool only_to_play) {
        fetch_view(tiles, *source, eye, {}, only_to_play);
        size_t bytes = 0;
        for (const auto& [key, held] : tiles.tiles()) {
            PackedTile packed = pack_tile(*held.tile);
            if (key.level < source->shape().top_level()) packed.even_heights = {};
            bytes += to_bytes(packed).size();
        }
        return packet_overhead * double(bytes);
    };
    CHECK(bytes_for_view(true) < 400e3);
    CHECK(bytes_for_view(false) < 4e6);
}

TEST_CASE("a plan lists parents first, looks ahead, and asks for nothing that a server would refuse") {
    const std::unique_ptr<Source> source = must(make_diamond_square({}));
    const WorldPos eye = eye_at_spawn(*source);
    TilePyramid tiles(source->shape());
    fetch_view(tiles, *source, eye, {}, true);
    std::set<TileKey> seen;
    for (const WantedTile& wanted :
         plan_view(tiles, {eye, {200, 0}}, {.view_distance_m = max_view_distance_m, .sample_px = 0.1})) {
        CHECK((wanted.key.level == source->shape().top_level() || seen.contains(wanted.key.parent())));
        CHECK(is_plausible(source->shape(), wanted.key, eye.ground()));
        seen.insert(wanted.key);
    }
    CHECK(seen.contains(source->shape().tile_at({eye.x_m + 290, eye.z_m}, 0)));
    CHECK(!seen.contains(source->shape().tile_at({eye.x_m - 290, eye.z_m}, 0)));
}

TEST_CASE("fine tiles far from the player, and tiles outside the world, are implausible") {
    CHECK(is_plausible(endless_shape, {0, 3, 3}, {}));
    CHECK(!is_plausible(endless_shape, {0, 40, 0}, {}));
    CHECK(!is_plausible(endless_shape, {8, 10, 0}, {}));
    CHECK(!is_plausible(endless_shape, {9, 0, 0}, {}));
    CHECK(!is_plausible(finite_shape(256), {0, 2, 0}, {250, 0}));
}

}  // namespace fellwalk
