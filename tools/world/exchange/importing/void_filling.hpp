#pragma once

#include "tools/world/exchange/importing/scratch.hpp"

namespace fellwalk {

// Replaces each NaN with a smooth surface through the heights around it, in time that follows the raster's area however
// large the voids are. At least one sample must be a number.
Result<> fill_voids(ScratchRaster& heights);

}  // namespace fellwalk
