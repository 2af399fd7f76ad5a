#pragma once

#include "world/edit/canvas.hpp"
#include "world/edit/edits.hpp"

namespace fellwalk {

// Cuts and fills the land to the road's graded profile, banks its sides, paints its surface, and clears it of objects.
Result<> build_road(Canvas& canvas, const Road& road);

}  // namespace fellwalk
