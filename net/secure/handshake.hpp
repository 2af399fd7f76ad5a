// A TLS 1.3 handshake over any reliable channel. Each side proves that it holds its key, and both get the keys that
// seal the session's packets. Whether to trust the peer's key is for the caller to decide.
#pragma once

#include <optional>

#include "net/secure/identity.hpp"
#include "world/base/bytes.hpp"

struct ssl_st;
struct ssl_ctx_st;

namespace fellwalk {

using SessionKey = std::array<uint8_t, 32>;

struct SessionKeys {
    SessionKey sending, receiving;
    PublicKey peer;
};

enum class Side { client, server };

// Shared by all of a host's handshakes.
class HandshakeContext {
public:
    HandshakeContext(const Identity& identity, Side side);

private:
    friend class Handshake;

    std::shared_ptr<ssl_ctx_st> context_;
    Side side_;
};

class Handshake {
public:
    explicit Handshake(const HandshakeContext& context);

    // Takes what the peer sent (nothing, to begin), and returns what to send it.
    Result<Bytes> advance(ByteSpan received);

    // Nothing until the handshake is complete.
    std::optional<SessionKeys> keys() const;

private:
    std::unique_ptr<ssl_st, void (*)(ssl_st*)> tls_;
};

}  // namespace fellwalk
