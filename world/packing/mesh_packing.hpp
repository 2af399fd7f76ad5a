// A baked mesh in meshoptimizer's vertex and index codecs, each followed by zstd.
#pragma once

#include <optional>

#include "world/base/bytes.hpp"
#include "world/tiles/tile.hpp"

namespace fellwalk {

// Above the size of a mesh through every sample of pure noise.
constexpr size_t max_packed_mesh_bytes = 256'000;

// It keeps the triangles, but not their order, nor that of the vertices.
Bytes pack_mesh(BakedMesh mesh);

// Nothing unless it is a sound mesh.
std::optional<BakedMesh> unpack_mesh(ByteSpan packed);

}  // namespace fellwalk
