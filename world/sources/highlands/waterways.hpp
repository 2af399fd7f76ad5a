// Fits the ground to a landmass's rivers and lakes. Each sample's result depends only on its own place and height.
#pragma once

#include "world/sources/highlands/window.hpp"

namespace fellwalk {

// Brings the ground beside each river to the height of its banks, and closes the shore of each lake.
void shape_shores(const Window& window, Field& heights_m);

struct Waters {
    Field surface_m;        // As `water_m` of Terrain. Both are empty until there is any.
    Grid<uint8_t> narrows;  // Not 0 along a river that should show, but may slip between the samples.
};

// Cuts the river beds, and fills them and the lakes. `waters` covers the same samples as `heights_m`.
void run_water(const Window& window, Field& heights_m, Waters& waters);

}  // namespace fellwalk
