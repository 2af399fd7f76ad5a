// The ground between the nodes of a landmass, point by point: gullies that run down the slope, crags and cliffs.
#pragma once

#include "world/sources/highlands/window.hpp"

namespace fellwalk {

// Writes the window's samples of both grids. `hollows` is as in Terrain.
void shape_hillsides(const Window& window, const HighlandsSettings& settings, Field& heights_m, Field& hollows);

}  // namespace fellwalk
