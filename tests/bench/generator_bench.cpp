// fellwalk-generator-bench: what highlands costs on one core, in processor time, beside libnoise.
#include <libnoise/noise.h>

#include <ctime>

#include "tests/support/land.hpp"
#include "world/packing/packed_tile.hpp"
#include "world/sources/highlands/landmass.hpp"

namespace fellwalk {
namespace {

template <class Work>
double seconds_for(Work&& work) {
    const std::clock_t start = std::clock();
    work();
    return double(std::clock() - start) / CLOCKS_PER_SEC;
}

// Spread over the 32 km around the origin, which is nearly all land.
std::vector<TileKey> scattered_tiles(int level) {
    std::vector<TileKey> keys;
    for_each_sample({-8, -8, 7, 7}, [&](int x, int z) {
        keys.push_back({level, (16 * x) >> level, (16 * z) >> level});
    });
    return keys;
}

// The mean, from the fastest of three rounds.
template <class Work>
double seconds_a_tile(int level, Work&& work) {
    const std::vector<TileKey> keys = scattered_tiles(level);
    double best_s = 1e9;
    for (int round = 0; round < 3; ++round)
        best_s = std::min(best_s, seconds_for([&] { std::ranges::for_each(keys, work); }));
    return best_s / double(keys.size());
}

void compare_with_libnoise(const Source& source) {
    noise::module::RidgedMulti ridges;
    ridges.SetOctaveCount(8);
    ridges.SetFrequency(1.0 / 256);
    const double libnoise_s = seconds_a_tile(0, [&](TileKey key) {
        Grid<double>::from(key.samples(), [&](int x, int z) { return ridges.GetValue(x, 0.5, z); });
    });
    const auto report = [&](const char* what, double tile_s) {
        fmt::print("{}: {:.1f} ns a sample, {:.0f} tiles a second, {:.1f} times libnoise's speed\n", what,
                   1e9 * tile_s / squared(tile_samples), 1 / tile_s, libnoise_s / tile_s);
    };
    report("libnoise, eight ridged octaves", libnoise_s);
    report("Level 0, heights only", seconds_a_tile(0, [&](TileKey key) { source.heights(0, key.samples()); }));
    report("Level 0, whole tiles", seconds_a_tile(0, [&](TileKey key) { make_tile(source, key); }));
    report("Level 4, whole tiles", seconds_a_tile(4, [&](TileKey key) { make_tile(source, key); }));
}

void time_new_world() {
    const std::unique_ptr<Source> source = make_highlands({});
    TilePyramid tiles(source->shape());
    WorldPos eye;
    fmt::print("Eroding a landmass: {:.2f} s\n", seconds_for([] { find_landmass({}, {}); }));
    fmt::print("Choosing the start: {:.2f} s\n", seconds_for([&] { eye = eye_at_spawn(*source); }));
    fmt::print("The tiles needed to play: {:.2f} s\n", seconds_for([&] { fetch_view(tiles, *source, eye, {}, true); }));
    fmt::print("The rest of the view: {:.2f} s\n", seconds_for([&] { fetch_view(tiles, *source, eye); }));
}

// 100 m above the ground, from the middle of one landmass to the middle of the next.
void time_flight(const Source& source) {
    constexpr int speed_m_per_s = 200, seconds = landmass_m / speed_m_per_s;
    TilePyramid tiles(source.shape());
    double total_s = 0, worst_s = 0;
    for (int second = 0; second <= seconds; ++second) {
        const int x = second * speed_m_per_s;
        const double ground_m = source.shape().range.metres(source.heights(0, {x, 0, x, 0})(x, 0));
        const Viewer viewer{{double(x), std::max(ground_m, 0.0) + 100, 0}, {speed_m_per_s, 0}};
        if (second == 0) fetch_view(tiles, source, viewer.eye);
        double busy_s = 0;
        for (const WantedTile& wanted : plan_view(tiles, viewer, {})) {
            if (tiles.find(wanted.key) != nullptr) continue;
            TilePtr tile;
            busy_s +=
                seconds_for([&] { pack_tile(*(tile = std::make_shared<const Tile>(make_tile(source, wanted.key)))); });
            tiles.insert(tile);
        }
        total_s += busy_s;
        worst_s = std::max(worst_s, busy_s);
    }
    fmt::print("Making and packing tiles at {} m/s: {:.1f}% of a core, and {:.0f}% in the busiest second\n",
               speed_m_per_s, 100 * total_s / seconds, 100 * worst_s);
}

}  // namespace
}  // namespace fellwalk

int main() try {
    using namespace fellwalk;
    time_new_world();
    const std::unique_ptr<Source> source = make_highlands({});
    compare_with_libnoise(*source);
    time_flight(*source);
} catch (...) {
    std::fputs("The benchmark failed.\n", stderr);
    return 1;
}
