// Which of the stock materials lies where, by slope, height and noise.
#pragma once

#include "world/tiles/tile.hpp"
#include "world/world_shape.hpp"

namespace fellwalk {

// In the order of their weights.
constexpr std::array<const char*, 4> stock_material_names{"grass", "earth", "rock", "snow"};

struct Climate {
    uint64_t seed = 0;
    float snow_line_m = 2'700;
    float bare_belt_m = 450;  // How far below the snow line the grass gives out.
};

// `around` holds the tile's heights and one more sample on each side. The weights sum to 255.
Splat paint_ground_cover(TileKey key, const Heights& around, const WorldShape& shape, const Climate& climate);

}  // namespace fellwalk
