// How the change to a tile reaches its parent.
#pragma once

#include "world/tiles/tile.hpp"

namespace fellwalk {

// Copies each even sample that changed, of every image but objects and cover, and raises the stop error if it must.
// The other samples keep their own values, since coarse weights and water are not samples of the fine ones.
void carry_up(const Tile& before, const Tile& after, Tile& parent);

}  // namespace fellwalk
