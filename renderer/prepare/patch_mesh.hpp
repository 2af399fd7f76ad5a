// The adaptive mesh of one patch.
#pragma once

#include "renderer/prepare/splits.hpp"

namespace fellwalk {

// A mesh keeps the splits whose error is above its tolerance. Tolerances form a ladder, and a mesh on one rung can
// morph into the mesh on the next. Rung 0 is exact.
float rung_for(double tolerance);
double tolerance_of(int rung);

// A vertex stands at the height of the sample at or north-west of it, plus its lift.
struct PatchVertex {
    float x, z;               // In cells from the tile's north-west corner.
    float lift, coarse_lift;  // In steps, on this rung and the next.
    float novelty;            // The part of its height that the tile's parent lacks. It fades in with the tile.
    float drop;               // 1 at the foot of a skirt, and `to_floor` at the foot of the world's side.

    static constexpr float to_floor = 1e9F;
};

// West, north, east and south, as bits from the lowest.
using Sides = unsigned;

struct MeshRecipe {
    Area window;  // The part of the tile to cover, in cells from its north-west corner.
    int rung = 0;
    Sides skirted = 0;      // These get a short curtain, which hides any gap to the neighbour's mesh.
    Sides world_edges = 0;  // These are closed down to the container's floor.
};

struct PatchMesh {
    std::vector<PatchVertex> vertices;
    std::vector<uint16_t> indices;  // Anticlockwise, seen from outside.
};

PatchMesh build_patch_mesh(const Heights& heights, const Splits& splits, const MeshRecipe& recipe);

}  // namespace fellwalk
