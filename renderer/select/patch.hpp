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

// Distant pages hold nothing finer than their samples, so they are stored at half the size each way: one texel a
// sample. A software renderer then misses the processor's cache far less often.
inline int page_shrink(TileKey patch) {
    return patch.level >= 0 ? 1 : 0;
}

// How far north-west of the patch its page begins, in full-size texels. Where a page is hardly finer than the
// samples, half a stored texel more centres texels on them, and filtering the page then blurs nothing.
inline double page_margin(TileKey patch) {
    return page_border + (patch.level >= -2 ? 0.5 * (1 << page_shrink(patch)) : 0);
}

inline TileKey tile_of_patch(TileKey patch) {
    const int up = std::max(1, -patch.level);
    return {patch.level + up, patch.x >> up, patch.z >> up};
}

// The patch's ground, in cells from the north-west corner of its tile.
Area window_of_patch(TileKey patch, const WorldShape& shape);

// The samples of its tile around that ground.
SampleRect samples_of_patch(TileKey patch, const WorldShape& shape);

// The same around every texel of its page, and the ground that the page covers. Both take in the page's border.
SampleRect page_samples(TileKey patch);
Area page_area(TileKey patch, const WorldShape& shape);

// False beyond a finite world's edge.
inline bool covers_ground(TileKey patch, const WorldShape& shape) {
    return shape.tiles_over(shape.extent(), patch.level).contains(patch.x, patch.z);
}

// What selection needs to know of a patch's samples.
struct PatchRelief {
    static constexpr int blocks_per_side = 8;

    Box bounds;                                  // Of every finer level too.
    double stop_error_m = 0;                     // How far finer tiles would move the ground.
    double baked_error_m = 0;                    // Of the tile's mesh, if it came as one.
    glm::dvec2 mean_rise{}, rise_spread{};       // Eastward and southward, in metres a metre.
    std::vector<std::pair<Area, float>> floors;  // Blocks of the patch, each with its lowest height.
};

PatchRelief measure_patch(TileKey patch, const Tile& tile, const WorldShape& shape, uint16_t sea_step);

// The sine of the angle at which the eye sees the patch's ground, erring toward its steeper parts.
double view_steepness(const PatchRelief& relief, WorldPos eye);

}  // namespace fellwalk
