#include "world/base/hash.hpp"

#include <openssl/sha.h>

#include <algorithm>

namespace fellwalk {

Hash hash_of(ByteSpan content) {
    std::array<uint8_t, SHA256_DIGEST_LENGTH> digest{};
    SHA256(content.data(), content.size(), digest.data());
    Hash hash;
    std::copy_n(digest.begin(), hash.bytes.size(), hash.bytes.begin());
    return hash;
}

}  // namespace fellwalk
