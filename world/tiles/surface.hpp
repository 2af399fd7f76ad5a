// The triangles between height samples: the one definition of the ground, for physics and drawing alike.
#pragma once

#include <optional>

#include "world/tiles/tile.hpp"

namespace fellwalk {

// In steps, and steps a cell.
struct SurfacePoint {
    double height, rise_east, rise_south;
};

// At sample coordinates (x, z), which must lie over the grid. A cell's diagonal joins the two corners whose
// x + z is even.
SurfacePoint surface_at(const Heights& heights, double x, double z);

// In steps, blended from those corners of the cell that have water. Nothing if none has, or the image is empty.
std::optional<double> water_surface_at(const Heights& water, double x, double z);

// Twice the height of a sample above the triangles of the level above, in steps. The grid has even corners.
inline int doubled_displacement(const Heights& heights, int x, int z) {
    // A new sample halves a side of the parent's cell, or its diagonal.
    const int along_x = x & 1;
    const int along_z = (z & 1) * (along_x == 1 && ((x ^ z) & 2) != 0 ? -1 : 1);
    return 2 * heights(x, z) - heights(x - along_x, z - along_z) - heights(x + along_x, z + along_z);
}

// How far the samples in `rect` lie, at most, from the triangles of the level above. `rect` has even corners.
int displacement_from_parent(const Heights& heights, const SampleRect& rect);

// A bound on the error of stopping at the parent of `tile`, over the ground that `tile` covers.
uint16_t parent_stop_error(const Tile& tile);

}  // namespace fellwalk
