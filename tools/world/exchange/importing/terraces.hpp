#pragma once

#include "tools/world/exchange/importing/scratch.hpp"

namespace fellwalk {

// Turns the stairs of whole-numbered levels into slopes. Each sample still rounds to its own level, and stays in
// `range`.
Result<> smooth_terraces(ScratchRaster& levels, Interval range);

}  // namespace fellwalk
