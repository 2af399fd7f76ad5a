#pragma once

#include "world/base/grid.hpp"

namespace fellwalk {

// Replaces each NaN with a smooth surface through the heights around it, in time that follows the grid's area however
// large the voids are. At least one sample must be a number.
void fill_voids(Grid<float>& heights);

}  // namespace fellwalk
