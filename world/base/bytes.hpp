#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace fellwalk {

using Bytes = std::vector<uint8_t>;
using ByteSpan = std::span<const uint8_t>;

}  // namespace fellwalk
