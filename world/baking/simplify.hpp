// Chooses the few samples of a tile that a mesh needs: the worst-fitting one is added until all fit (Garland and
// Heckbert, "Fast Polygonal Approximation of Terrains and Height Fields", 1995).
#pragma once

#include "world/tiles/tile.hpp"

namespace fellwalk {

// At every sample, the mesh lies within `error` steps of the ground. With its vertices lifted to the surface of any
// river or lake, it lies as near to that surface too.
//
// The vertices on a side of the tile depend on that side's samples alone, so neighbours have the same ones.
BakedMesh simplify(const Tile& tile, uint16_t error);

}  // namespace fellwalk
