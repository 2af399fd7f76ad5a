// The ground as triangles and colours, for other programs.
#pragma once

#include "world/models/model.hpp"
#include "world/outdoors/outdoors.hpp"
#include "world/world_shape.hpp"

namespace fellwalk {

// The two triangles of a cell, as walking has them, anticlockwise from above. Corners are counted along the rows of
// `samples`.
std::array<uint32_t, 6> cell_triangles(const SampleRect& samples, int x, int z);

// With its north-west corner at x = z = 0, and a texel of its texture on each sample.
ModelPart ground_mesh(const Heights& heights, const HeightRange& range, double cell_m);

// Paints the samples that the tile and `colours` share: materials, distant forest and water, with no light or shade.
void paint_ground(const Tile& tile, const WorldShape& shape, const Outdoors& outdoors, Image& colours);

}  // namespace fellwalk
