// Lossless packing of splat images.
#pragma once

#include <optional>

#include "world/base/bytes.hpp"
#include "world/tiles/tile.hpp"

namespace fellwalk {

Bytes pack_splat(const Splat& splat);
std::optional<Splat> unpack_splat(ByteSpan packed, const SampleRect& rect);

}  // namespace fellwalk
