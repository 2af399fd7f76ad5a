// A patch is a square of ground that is drawn with one mesh and one page of blended, lit colour.
//
// Patches form the same quadtree as tiles, and carry on below level 0, since materials have finer detail than
// heights. A patch of level L has a page with texels as wide as level L's cells. It takes its samples from the
// tile one level up, of which it is a quadrant, or from level 0.
#pragma once

#include <glm/vec2.hpp>

#include "world/tiles/tile_pyramid.hpp"

namespace fellwalk {

constexpr int page_border = 4;  // Texels. It lets the coarsest mip-map filter across to the neighbour.
constexpr int page_texels = tile_cells + 2 * page_border;

inline double knob(const char* name, double fallback) { const char* v = getenv(name); return v ? atof(v) : fallback; }
// How far north-west of the patch its page begins, in texels. Where a page is hardly finer than the samples, half
// a texel more centres texels on them, and filtering the page then blurs nothing.
inline double page_margin(TileKey patch) {
    return page_border + (patch.level >= -2 ? 0.5 : 0);
}

inline TileKey tile_of_patch(TileKey patch) {
    const int up = std::max(1, -patch.level);
    return {patch.level + up, patch.x >> up, patch.z >> up};
}

// The patch's ground, in cells from the north-west corner of its tile.
Area window_of_patch(TileKey patch, const WorldShape& shape);

// What selection needs to know of a patch's samples.
struct PatchRelief {
    static constexpr int blocks_per_side = 8;

    Box bounds;                                // Of every finer level too.
    double stop_error_m = 0;                   // How far finer tiles would move the ground.
    glm::vec2 least_rise{}, greatest_rise{};   // Eastward and southward, in metres a metre.
    std::vector<std::pair<Area, float>> floors;  // Blocks of the patch, each with its lowest height.
};

PatchRelief measure_patch(TileKey patch, const Tile& tile, const WorldShape& shape);

}  // namespace fellwalk
