#include "tests/world/golden_hashes.hpp"

#include <fmt/format.h>

#include "world/sources/diamond_square.hpp"
#include "world/sources/highlands/highlands.hpp"
#include "world/tiles/tile_images.hpp"

namespace fellwalk {

std::string golden_hash_mismatches() {
    std::string mismatches;
    const auto expect = [&](const std::unique_ptr<Source>& source, TileKey key, std::string_view golden) {
        const std::string hash = fmt::format("{:02x}", fmt::join(hash_of(make_tile(*source, key)).bytes, ""));
        if (hash != golden) mismatches += fmt::format("{} is {}, not {}\n", key.name(), hash, golden);
    };

    const auto alps = make_highlands({});
    expect(alps, {0, -26, -58}, "9ac004c70fdba7d5678f61e75ccec6cf");  // A river in a wood.
    expect(alps, {2, -7, -14}, "26aab79758b3ceb8791c4b4ad735e948");   // It leaves a lake.
    expect(alps, {4, -4, 0}, "20a36f2a730f5ad2e51a396942f72fda");     // Peaks.
    expect(alps, {8, 0, -1}, "b5cc838cf2b6b0bc2f29d68c8a0f192b");
    const auto desert = make_highlands({0xfedcba9876543210, 1'100, 4'000, 0.42, 0.9, 0.06, 4'500});
    expect(desert, {0, 78'336, -78'336}, "7f570abc9a2d8753e7f808197d56a0c4");
    expect(desert, {7, 612, -612}, "f72097222631a15475a8d14ff369b1fa");

    const auto ridges = make_diamond_square({}).value();
    expect(ridges, {0, 0, 0}, "79cf2da4700a2e46a6fcf75ff6a7cbe6");
    expect(ridges, {3, -2, 5}, "a3e6d482efcbb7fa5b8d79e1eedfb992");
    expect(ridges, {8, -1, 0}, "6264deb29a2d03827d3c19cfbfde595f");
    expect(make_diamond_square({.seed = 0xfedcba9876543210}).value(), {0, 78'125, -78'125},
           "a6c3600488a87019780021887205b562");
    expect(make_diamond_square({7, 100, 8, -5, 5, 1'024}).value(), {0, 0, 0}, "ba0557411f34d8dc2438a79bcaa393b8");
    return mismatches;
}

}  // namespace fellwalk
