// Lossless packing of the surface of rivers and lakes. The ground tells where their shores are likely to be.
#pragma once

#include <optional>

#include "world/base/bytes.hpp"
#include "world/tiles/tile.hpp"

namespace fellwalk {

// An empty image takes no bytes.
Bytes pack_water(const Heights& water, const Heights& ground);
std::optional<Heights> unpack_water(ByteSpan packed, const Heights& ground);

}  // namespace fellwalk
