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
        {{{}, {0, 0, 0}, "53011267cc7c62c5d3ff59b9ff782d1c"},
         {{}, {3, -2, 5}, "73bf622f87de387fccae986af4004e6b"},
         {{}, {8, -1, 0}, "0c74d8d6ed670c11cca76695e48e8b46"},
         {{.seed = 0xfedcba9876543210}, {0, 78'125, -78'125}, "28a274f7be000bad7e1b80c131296433"},
         {hills, {0, 0, 0}, "aabe9a5f12440e984b412ab53f58f820"}}};
    std::string mismatches;
    for (const auto& [settings, key, expected] : goldens) {
        const Tile tile = make_tile(*make_diamond_square(settings).value(), key);
        const std::string hash = fmt::format("{:02x}", fmt::join(hash_of(tile).bytes, ""));
        if (hash != expected) mismatches += fmt::format("{} is {}, not {}\n", key.name(), hash, expected);
    }
    return mismatches;
}

}  // namespace fellwalk
