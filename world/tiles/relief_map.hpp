// A map of the land: north up, coloured by its materials, forests and water, and lit from the north-west.
#pragma once

#include "world/outdoors/stock.hpp"
#include "world/tiles/tile_pyramid.hpp"

namespace fellwalk {

// From the finest tiles held. Where there are none, it is grey.
Image draw_relief(const TilePyramid& tiles, const Area& area, double pixel_m,
                  const Outdoors& outdoors = stock_outdoors());

// The coarsest level with a sample for each pixel.
int level_for_pixels(const WorldShape& shape, double pixel_m);

}  // namespace fellwalk
