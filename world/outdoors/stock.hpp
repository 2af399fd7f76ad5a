// The materials and models that ship with Fellwalk, in `assets/`. A new world starts with these.
#pragma once

#include <string_view>

#include "world/outdoors/outdoors.hpp"

namespace fellwalk {

// Generators write these numbers into tiles, so they never change.
enum class StockMaterial { grass, earth, rock, snow, sand, scree, litter, heath, sandstone };
enum class StockObject : uint16_t { spruce = 1, pine, oak, birch, bush, boulder, stone, cactus };

std::vector<TerrainMaterial> stock_materials();
std::vector<ObjectKind> stock_catalogue();

// With no sea.
const Outdoors& stock_outdoors();

// A stock file is named from `assets/`, as in "materials/grass.png".
std::optional<Hash> stock_hash(std::string_view file);
std::optional<std::string_view> stock_file(const Hash& hash);

}  // namespace fellwalk
