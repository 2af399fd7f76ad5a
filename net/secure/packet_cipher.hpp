// Seals a session's packets with ChaCha20-Poly1305. A packet is its counter, its ciphertext and its tag; the nonce
// is the channel and that counter.
#pragma once

#include "net/secure/handshake.hpp"

struct evp_cipher_ctx_st;

namespace fellwalk {

enum class Channel : uint8_t {
    control,  // Reliable. One datagram a message.
    bulk,     // Reliable and paced. Messages of any size.
    live      // Unreliable, so it never waits behind the others.
};
constexpr size_t channel_count = 3;

class PacketCipher {
public:
    static constexpr size_t counter_bytes = 8, tag_bytes = 16, overhead_bytes = counter_bytes + tag_bytes;

    explicit PacketCipher(const SessionKeys& keys);

    Bytes seal(Channel channel, ByteSpan plain);

    // Nothing if the packet is forged, replayed, or out of turn on a reliable channel.
    std::optional<Bytes> open(Channel channel, ByteSpan sealed);

private:
    using Context = std::unique_ptr<evp_cipher_ctx_st, void (*)(evp_cipher_ctx_st*)>;

    Context sealing_, opening_;
    std::array<uint64_t, channel_count> next_sent_{}, next_received_{};
};

}  // namespace fellwalk
