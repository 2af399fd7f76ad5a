// Ed25519 keys, by which users and servers are known.
#pragma once

#include <array>
#include <filesystem>
#include <memory>

#include "world/base/result.hpp"

struct evp_pkey_st;

namespace fellwalk {

struct PublicKey {
    std::array<uint8_t, 32> bytes{};

    // From 64 hexadecimal digits.
    static Result<PublicKey> parse(std::string_view text);
    static PublicKey of(const evp_pkey_st* key);

    std::string text() const;
    bool operator==(const PublicKey&) const = default;
};

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, PublicKey& key) {
    return stream.raw(key.bytes);
}

class Identity {
public:
    // A new key that is kept nowhere.
    static Identity generate();

    // The key in `file`. It is made on first use, readable only by its owner.
    static Result<Identity> load_or_create(const std::filesystem::path& file);

    // The two that a user has in their settings folder. The servers that they run share the second.
    static Result<Identity> of_user();
    static Result<Identity> of_server();

    PublicKey public_key() const { return PublicKey::of(key_.get()); }
    evp_pkey_st* private_key() const { return key_.get(); }

private:
    explicit Identity(evp_pkey_st* key);

    std::shared_ptr<evp_pkey_st> key_;
};

}  // namespace fellwalk
