// Lossless packing of the objects image, as a list: the gap since the last object, then the id and the turns.
#pragma once

#include <optional>

#include "world/base/bytes.hpp"
#include "world/base/png.hpp"

namespace fellwalk {

// An empty image takes no bytes.
Bytes pack_objects(const Grid<Rgba>& objects);
std::optional<Grid<Rgba>> unpack_objects(ByteSpan packed, const SampleRect& cells);

}  // namespace fellwalk
