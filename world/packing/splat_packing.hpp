// Lossless packing of splat images.
#pragma once

#include <optional>

#include "world/base/bytes.hpp"
#include "world/tiles/tile.hpp"

namespace fellwalk {

// Weights follow the land, so the tile's heights help to predict them.
Bytes pack_splat(const Splat& splat, const Heights& heights);
std::optional<Splat> unpack_splat(ByteSpan packed, const Heights& heights);

}  // namespace fellwalk
