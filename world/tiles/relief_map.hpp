// A map of the land: north up, coloured by material and lit from the north-west.
#pragma once

#include "world/tiles/tile_pyramid.hpp"

namespace fellwalk {

// From the finest tiles held. Where there are none, it is grey.
Image draw_relief(const TilePyramid& tiles, const Area& area, double pixel_m);

}  // namespace fellwalk
