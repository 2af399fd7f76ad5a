// Making an imported model cheap to draw, with meshoptimizer.
#pragma once

#include "world/models/model.hpp"

namespace fellwalk {

// Joins vertices that are the same, and drops those that no triangle uses.
void weld_vertices(ModelPart& part);

// Adds up to two levels to a model that has one, where that saves many triangles and keeps the outline.
void add_coarser_levels(Model& model);

}  // namespace fellwalk
