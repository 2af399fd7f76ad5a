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
    const std::array<Golden, 5> goldens{{{{}, {0, 0, 0}, "G0"},
                                         {{}, {3, -2, 5}, "G1"},
                                         {{}, {8, -1, 0}, "G2"},
                                         {{.seed = 0xfedcba9876543210}, {0, 78'125, -78'125}, "G3"},
                                         {hills, {0, 0, 0}, "G4"}}};
    std::string mismatches;
    for (const auto& [settings, key, expected] : goldens) {
        const Tile tile = make_tile(*make_diamond_square(settings).value(), key);
        const std::string hash = fmt::format("{:02x}", fmt::join(hash_of(tile).bytes, ""));
        if (hash != expected) mismatches += fmt::format("{} is {}, not {}\n", key.name(), hash, expected);
    }
    return mismatches;
}

}  // namespace fellwalk
