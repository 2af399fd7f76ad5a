// A server's password. The client does the slow hashing, so the server never sees the password, and a guess costs it
// next to nothing.
#pragma once

#include <string_view>

#include "world/base/hash.hpp"

namespace fellwalk {

// What a client sends to show that it knows the password. It takes about a tenth of a second.
Hash prove_password(std::string_view password, const Hash& salt);

// What a server keeps. It cannot be turned into a proof.
struct PasswordHash {
    Hash salt, digest;

    // With a new salt.
    static PasswordHash of(std::string_view password);

    bool accepts(const Hash& proof) const { return hash_of(proof.bytes) == digest; }
    bool operator==(const PasswordHash&) const = default;
};

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, PasswordHash& password) {
    return serialize(stream, password.salt) && serialize(stream, password.digest);
}

}  // namespace fellwalk
