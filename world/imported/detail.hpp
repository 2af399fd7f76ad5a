// The relief that a coarse source is too coarse to hold: gullies down the slopes, crags on the cliffs, and hummocks.
// Level ground, such as a lake, stays level. It uses only exactly rounded arithmetic.
#pragma once

#include "world/coordinates.hpp"

namespace fellwalk {

struct Detail {
    double source_cell_m;  // The largest features are a little wider than this,
    double spacing_m;      // and the smallest span a few of these.

    // In metres above the smooth ground, whose slopes are given in metres a metre. Each column of the grids has its x,
    // and each row its z.
    Grid<float> rises_m(std::span<const double> xs_m, std::span<const double> zs_m, const Grid<float>& rise_east,
                        const Grid<float>& rise_south) const;
};

}  // namespace fellwalk
