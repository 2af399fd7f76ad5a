// zstd, with a bound on what a frame may expand to.
#pragma once

#include <optional>

#include "world/base/bytes.hpp"

namespace fellwalk {

enum class Redundancy {
    skewed,    // Some bytes are much commoner than others, but sequences rarely repeat.
    repeating  // Runs and sequences repeat.
};

Bytes compress(ByteSpan data, Redundancy redundancy);

// Nothing if the frame is damaged or larger than `max_bytes`.
std::optional<Bytes> decompress(ByteSpan frame, size_t max_bytes);

}  // namespace fellwalk
