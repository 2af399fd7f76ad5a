// What adaptive meshing needs to know of a tile, measured once for all of its meshes.
//
// The meshes are right-triangulated irregular networks (Evans, Kirkpatrick and Townsend, 2001): a triangle splits
// at the middle of its long side, together with the triangle across that side. So each sample stands for one split.
#pragma once

#include "world/tiles/tile.hpp"

namespace fellwalk {

struct Split {
    // The largest weighted displacement of this split and of all that depend on it. A displacement, in steps,
    // is weighted by the square root of half the long side, in cells: a large triangle misplaces more pixels.
    float error = 0;

    // How far the ground lies above the two unsplit triangles on average, in steps.
    float mean_gap = 0;
};

// Indexed from the tile's north-west corner.
using Splits = Grid<Split>;

Splits measure_splits(const Heights& heights);

}  // namespace fellwalk
