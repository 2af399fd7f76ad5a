// What each kind of edit does to the land.
#pragma once

#include "world/edit/canvas.hpp"
#include "world/edit/edits.hpp"

namespace fellwalk {

// Checks the edit first.
Result<> apply_edit(Canvas& canvas, const Edit& edit);

// Moves each sample's weights toward `material` by its share, from 0 to 1.
void paint_material(Canvas& canvas, int material, const Grid<float>& shares);

}  // namespace fellwalk
