// Lossless packing of what covers the ground: a tile's splat images, all together, and its cover.
#pragma once

#include <optional>

#include "world/base/bytes.hpp"
#include "world/tiles/tile.hpp"

namespace fellwalk {

// Weights follow the land, so the tile's heights help to predict them. Unpacking needs those in place.
Bytes pack_splats(const Tile& tile);
std::optional<std::vector<Splat>> unpack_splats(ByteSpan packed, const Tile& tile);

// Cover follows the weights in the same way.
Bytes pack_cover(const Tile& tile);
std::optional<Grid<Rgba>> unpack_cover(ByteSpan packed, const Tile& tile);

}  // namespace fellwalk
