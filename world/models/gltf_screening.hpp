// Checks that come before tinygltf sees a file. It reads past a short GLB chunk, recurses as deep as the JSON goes,
// and copies the binary chunk once for each buffer that asks.
#pragma once

#include "world/base/bytes.hpp"
#include "world/base/result.hpp"

namespace fellwalk {

Result<> screen_gltf(ByteSpan file);

}  // namespace fellwalk
