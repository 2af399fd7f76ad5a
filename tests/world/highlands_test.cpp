#include <numbers>

#include "tests/support/checks.hpp"
#include "tests/support/land.hpp"
#include "world/sources/highlands/landmass.hpp"
#include "world/sources/preview.hpp"

namespace fellwalk {
namespace {

// The square around the origin, indexed from its corner.
Grid<float> heights_m(const Source& source, int level, int reach) {
    const Heights steps = source.heights(level, SampleRect{0, 0, 0, 0}.grown(reach));
    return Grid<float>::from(SampleRect::of_size(2 * reach + 1, 2 * reach + 1), [&](int x, int z) {
        return float(source.shape().range.metres(steps(x - reach, z - reach)));
    });
}

double share_of(const Grid<float>& grid, const std::function<bool(float)>& counts) {
    return double(std::ranges::count_if(grid.values(), counts)) / double(grid.rect().count());
}

Grid<float> slopes_degrees(const Grid<float>& ground_m, double cell_m) {
    return Grid<float>::from(ground_m.rect().grown(-1), [&](int x, int z) {
        const double rise_m =
            std::hypot(ground_m(x + 1, z) - ground_m(x - 1, z), ground_m(x, z + 1) - ground_m(x, z - 1));
        return float(std::atan(rise_m / (2 * cell_m)) * 180 / std::numbers::pi);
    });
}

}  // namespace

TEST_CASE("the slopes of the default world are those of the Alps") {
    // Of 30 km around Davos, sampled every 32 m, in steps of 10 degrees.
    constexpr std::array alps{0.083, 0.249, 0.335, 0.249, 0.071, 0.011};
    const Grid<float> slopes = slopes_degrees(heights_m(*make_highlands({}), 5, 468), 32);
    for (int band = 0; band < int(alps.size()); ++band) {
        CAPTURE(band);
        CHECK(std::abs(share_of(slopes, [&](float degrees) { return int(degrees / 10) == band; }) - alps[band]) <
              0.055);
    }
}

TEST_CASE("less than 5% of the land lies 2 m deep in a closed hollow") {
    for (const size_t preset : {0, 1}) {
        const Grid<float> ground_m =
            heights_m(*must(make_generator(generator_presets()[preset].choice)).source, 4, 512);
        const auto edges = Outlets::from(
            ground_m.rect(), [&](int x, int z) { return uint8_t(!ground_m.rect().grown(-1).contains(x, z)); });
        Grid<float> depths_m = ground_m;
        fill_hollows(depths_m, edges);
        for_each_sample(ground_m.rect(), [&](int x, int z) { depths_m(x, z) -= ground_m(x, z); });
        const double hollow = share_of(depths_m, [](float depth_m) { return depth_m >= 2; });
        CHECK(hollow > 0.001);  // The lakes.
        CHECK(hollow < 0.05);
    }
}

TEST_CASE("the origin is on land 8 km across and the rim is open sea, whatever the seed and the settings") {
    for (uint32_t seed = 0; seed < 8; ++seed) {
        CAPTURE(seed);
        const auto either = [&](int bit, double low, double high) {
            return (scramble(seed + 1) >> bit & 1) != 0 ? low : high;
        };
        const HighlandsSettings settings{seed,
                                         seed % 2 == 0 ? 100.0 : 5'000.0,
                                         seed / 2 % 2 == 0 ? 2'500.0 : 12'000.0,
                                         seed < 6 ? 0.9 : 0.3,
                                         either(0, 0, 1),
                                         either(1, 0, 1),
                                         either(2, 0, 8'000)};
        const Grid<float> ground_m = heights_m(*make_highlands(settings), 8, 128);
        float lowest_inland_m = 1e9, highest_at_rim_m = -1e9;
        for_each_sample(ground_m.rect(), [&](int x, int z) {
            if (std::hypot(x - 128, z - 128) * 256 <= 4'300)
                lowest_inland_m = std::min(lowest_inland_m, ground_m(x, z));
            if (!ground_m.rect().grown(-3).contains(x, z))
                highest_at_rim_m = std::max(highest_at_rim_m, ground_m(x, z));
        });
        CHECK(lowest_inland_m > 0);
        CHECK(highest_at_rim_m == sea_floor_m);
        CHECK(std::abs(share_of(ground_m, [](float height_m) { return height_m <= 0; }) - settings.sea) < 0.08);
        CHECK(std::abs(std::ranges::max(ground_m.values()) - settings.relief_m) < 0.12 * settings.relief_m + 15);
    }
}

TEST_CASE("a landmass is shared while it is in use, and is the same when it has to be eroded again") {
    const std::shared_ptr<const Landmass> first = find_landmass({}, {});
    CHECK(find_landmass({}, {}) == first);
    for (int x = 1; x <= 9; ++x) CHECK(find_landmass({.sea = 0.9}, {x, 0})->seed != first->seed);
    const std::shared_ptr<const Landmass> again = find_landmass({}, {});
    CHECK(again != first);
    CHECK(std::ranges::equal(again->heights_m.values(), first->heights_m.values()));
}

TEST_CASE("a preview shows a landmass in its sea") {
    const Image map = must(draw_preview({}, 128));
    REQUIRE(map.rect() == SampleRect::of_size(128, 128));
    const auto share = [&](bool (*counts)(Rgba)) {
        return double(std::ranges::count_if(map.values(), counts)) / 128 / 128;
    };
    CHECK(std::abs(share([](Rgba pixel) { return pixel[2] > pixel[0] + 25; }) - 0.5) < 0.08);
    CHECK(share([](Rgba pixel) { return pixel[1] > pixel[0] && pixel[1] > pixel[2]; }) > 0.25);
    CHECK(share([](Rgba pixel) { return pixel[0] > 200 && pixel[2] > 200; }) > 0.002);
    CHECK(!draw_preview({"highlands", 1, {{"sea", 2}}}));
}

}  // namespace fellwalk
