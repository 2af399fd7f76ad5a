// Water is part of the land's own mesh, which follows whichever is higher. So it needs no second mesh, a lake takes
// few triangles, and a shore is a line on a page that cannot flicker. `sea_step` is 0 where there is no sea.
#pragma once

#include "renderer/prepare/gather.hpp"
#include "renderer/prepare/patch_mesh.hpp"

namespace fellwalk {

// The surface that is drawn, over these samples of the tile.
Heights surface_heights(const Tile& tile, const SampleRect& rect, uint16_t sea_step);

// Puts last the triangles that are near water, which alone are drawn again for its surface, and returns how many come
// before them. `surface` is the whole tile's.
int sort_dry_first(PatchMesh& mesh, const Heights& ground, const Heights& surface);

struct WaterSource {
    Grid<float> depth_m;  // Negative above the water. Empty where there is none near.
    Image flow;           // East in R and south in G, from -max_flow to max_flow. Empty where it is still.
};

constexpr float max_flow_m_per_s = 3;
constexpr Rgba no_flow{128, 128, 0, 0};

// Over the samples of `ground`.
WaterSource gather_water(const TilePyramid& tiles, int level, const Heights& ground, uint16_t sea_step);

}  // namespace fellwalk
