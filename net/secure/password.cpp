#include "net/secure/password.hpp"

#include <openssl/evp.h>
#include <openssl/rand.h>

namespace fellwalk {

Hash prove_password(std::string_view password, const Hash& salt) {
    constexpr uint64_t cost = 1 << 14, block_size = 8, passes = 2;  // 16 MB of memory.
    Hash proof;
    EVP_PBE_scrypt(password.data(), password.size(), salt.bytes.data(), salt.bytes.size(), cost, block_size, passes, 0,
                   proof.bytes.data(), proof.bytes.size());
    return proof;
}

PasswordHash PasswordHash::of(std::string_view password) {
    Hash salt;
    RAND_bytes(salt.bytes.data(), int(salt.bytes.size()));
    return {salt, hash_of(prove_password(password, salt).bytes)};
}

}  // namespace fellwalk
