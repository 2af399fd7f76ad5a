// Lossless packing of heights, level by level: each new sample is predicted from the known ones around it, with
// weights fitted to the tile, and only the miss is stored.
#pragma once

#include <optional>

#include "world/base/bytes.hpp"
#include "world/tiles/tile.hpp"

namespace fellwalk {

// Every second sample of `heights`, whose corners are even.
Heights even_samples(const Heights& heights);

// What `heights` adds to its even samples.
Bytes pack_height_detail(const Heights& heights);
std::optional<Heights> unpack_height_detail(ByteSpan packed, const Heights& even);

// A whole grid, a power of two cells on each side, that starts at a multiple of its side.
Bytes pack_heights(const Heights& heights);
std::optional<Heights> unpack_heights(ByteSpan packed, const SampleRect& rect);

}  // namespace fellwalk
