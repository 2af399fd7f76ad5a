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
    expect(alps, {0, 77, 35}, "614f779eecf47dcdacf76d5f822a9b43");  // A river in a wood.
    expect(alps, {2, 20, 8}, "b1ab5d3ce18ccb4ad71be32bd4b91855");   // It enters a lake.
    expect(alps, {4, 2, -3}, "897daeac40f04624ffb0fda57023c603");   // Peaks.
    expect(alps, {8, 0, -1}, "4d39d609e6114314232ba70c1106518d");
    const auto desert = make_highlands({0xfedcba9876543210, 1'100, 4'000, 0.42, 0.9, 0.06, 4'500});
    expect(desert, {0, 78'336, -78'336}, "a1f091003995a45df46589ec6fa14b4b");
    expect(desert, {7, 612, -612}, "242d42c0959b1ba86f3a501248fc168f");

    const auto ridges = make_diamond_square({}).value();
    expect(ridges, {0, 0, 0}, "aca967f764ff098ed358c69eaea26f4b");
    expect(ridges, {3, -2, 5}, "390dda46354660f894953478799f4d3e");
    expect(ridges, {8, -1, 0}, "d2ff6ce1bd43b401a0dcc6d773069112");
    expect(make_diamond_square({.seed = 0xfedcba9876543210}).value(), {0, 78'125, -78'125},
           "3260834fcba7e75f9506d820163133dd");
    expect(make_diamond_square({7, 100, 8, -5, 5, 1'024}).value(), {0, 0, 0}, "4eecedefdf010ff5ba781ed327740e0d");
    return mismatches;
}

}  // namespace fellwalk
