// Content hashes: the first 128 bits of SHA-256.
#pragma once

#include <array>
#include <compare>

#include "world/base/bytes.hpp"

namespace fellwalk {

struct Hash {
    std::array<uint8_t, 16> bytes{};

    auto operator<=>(const Hash&) const = default;  // NOLINT(modernize-use-nullptr): it mistakes the implicit 0.
};

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, Hash& hash) {
    return stream.raw(hash.bytes);
}

Hash hash_of(ByteSpan content);

}  // namespace fellwalk
