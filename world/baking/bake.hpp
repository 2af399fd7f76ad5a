// Turns a tile into a mesh that every client can draw as it is (docs/meshes.md). Any thread may bake.
#pragma once

#include "world/tiles/tile.hpp"
#include "world/world_shape.hpp"

namespace fellwalk {

// How far, in steps, a mesh of this level may lie from its tile's samples.
uint16_t bake_error(const WorldShape& shape, int level);

// The tile with a mesh, and with that mesh's heights in place of its own.
Tile bake(const Tile& tile, uint16_t error);

}  // namespace fellwalk
