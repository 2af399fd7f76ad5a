// What a client does with a baked mesh before it trusts it, and the heights that it derives from it.
#pragma once

#include "world/tiles/tile.hpp"

namespace fellwalk {

// Whether the triangles face up, and cover the tile exactly once with no crack. Any values at all are safe to check.
bool is_sound(const BakedMesh& mesh);

// A sound mesh's height at each of the tile's samples, to the nearest step.
Heights heights_of(const BakedMesh& mesh, TileKey key);

}  // namespace fellwalk
