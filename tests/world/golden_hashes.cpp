#include "tests/world/golden_hashes.hpp"

#include <fmt/format.h>

#include "world/sources/diamond_square.hpp"
#include "world/tiles/tile_images.hpp"

namespace fellwalk {

std::string golden_hash_mismatches() {
    struct Golden {
        DiamondSquareSettings settings;
        TileKey key;
        std::string_view hash;
    };
    const DiamondSquareSettings hills{7, 100, 8, -5, 5, 1'024};
    const std::array<Golden, 5> goldens{
        {{{}, {0, 0, 0}, "891c85d4341929bd62483c4536a9600c"},
         {{}, {3, -2, 5}, "f0f44439fee40fa05beae595bdec7ab0"},
         {{}, {8, -1, 0}, "1798ee0b2ab799602cbe1f6dae9bae89"},
         {{.seed = 0xfedcba9876543210}, {0, 78'125, -78'125}, "3b33cc325bef6d1c8fc7bd942b29d193"},
         {hills, {0, 0, 0}, "8b2b3638bea09429d95a5a4417de7397"}}};
    std::string mismatches;
    for (const auto& [settings, key, expected] : goldens) {
        const Tile tile = make_tile(*make_diamond_square(settings).value(), key);
        const std::string hash = fmt::format("{:02x}", fmt::join(hash_of(tile).bytes, ""));
        if (hash != expected) mismatches += fmt::format("{} is {}, not {}\n", key.name(), hash, expected);
    }
    return mismatches;
}

}  // namespace fellwalk
