// The part of a baked mesh that one patch draws.
#pragma once

#include <optional>

#include "renderer/prepare/patch_mesh.hpp"

namespace fellwalk {

// With a `sea_step`, the mesh follows the surface of all water; with none, its bed. `surface` is the same over the
// tile's samples. The recipe's rung is ignored.
PatchMesh cut_baked_patch(const Tile& baked, const Heights& surface, std::optional<uint16_t> sea_step,
                          const MeshRecipe& recipe);

}  // namespace fellwalk
