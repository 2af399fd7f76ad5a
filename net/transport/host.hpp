// One end of any number of encrypted ENet connections. One thread owns it, and must poll it every few
// milliseconds: any delay adds to the round trip.
#pragma once

#include <deque>
#include <unordered_map>
#include <variant>

#include "net/address.hpp"
#include "net/secure/packet_cipher.hpp"

struct _ENetHost;   // NOLINT(bugprone-reserved-identifier, readability-identifier-naming): ENet's own names.
struct _ENetEvent;  // NOLINT(bugprone-reserved-identifier, readability-identifier-naming)

namespace fellwalk {

class Link;

// Raised by any change to the handshake or to a message.
constexpr uint32_t protocol_version = 1;

constexpr size_t max_datagram_message_bytes = 1'150;

using PeerId = uint64_t;  // Never reused by one host.

// These travel in ENet's own disconnect, so that they mean the same in every version of the protocol.
enum class Parting : uint8_t { silence, left, other_version, broke_protocol, shutting_down };

struct Connected {
    PublicKey key;         // The peer has proved that it holds this.
    uint32_t address = 0;  // Its IPv4 address, to tell peers apart by.
};

struct Received {
    Bytes message;
};

struct Parted {
    Parting reason;
    uint32_t peer_version = 0;  // With other_version.
};

struct HostEvent {
    PeerId peer;
    std::variant<Connected, Received, Parted> what;
};

struct LinkStatus {
    double round_trip_s = 0;
    size_t waiting_bulk_bytes = 0;
};

struct HostLimits {
    size_t max_peers = 1'024;
};

class Host {
public:
    static Result<std::unique_ptr<Host>> listen(const Address& address, const Identity& identity,
                                                const HostLimits& limits = {});

    // Starts one connection, which a Connected or a Parted event will settle. It may block on a name lookup.
    static Result<std::unique_ptr<Host>> dial(const Address& server, const Identity& identity,
                                              uint32_t version = protocol_version);

    // The same for each of these, from one socket. Their peers are numbered in order, from 1.
    static Result<std::unique_ptr<Host>> dial_many(const Address& server, std::span<const Identity> identities,
                                                   uint32_t version = protocol_version);

    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host();  // Tells every peer.

    // Sends what is due, and waits up to `wait_ms` for anything to arrive.
    std::vector<HostEvent> poll(int wait_ms);

    // Sends what is due.
    void flush();

    // These ignore a peer that has gone.
    void send(PeerId peer, Channel channel, ByteSpan message);
    void drop(PeerId peer, Parting reason);
    void set_max_message_bytes(PeerId peer, size_t bytes);  // For the bulk channel. At first, one datagram.
    LinkStatus status(PeerId peer) const;

    uint16_t port() const;

    // How long `poll` has spent waiting so far.
    double waited_s() const { return waited_s_; }

    // The payload of every datagram so far.
    uint64_t bytes_received() const { return bytes_received_; }

private:
    Host(_ENetHost* host, std::span<const Identity> identities, Side side);

    void handle(const _ENetEvent& event, std::vector<HostEvent>& events);
    void shake_hands(std::vector<HostEvent>& events);
    Link* find(PeerId peer) const;

    Side side_;
    std::vector<HandshakeContext> handshakes_;  // One for a server, and one for each of a client's peers.
    std::deque<PeerId> shaking_;                // These wait their turn for a step of the handshake.
    std::unordered_map<PeerId, std::unique_ptr<Link>> links_;
    std::unique_ptr<_ENetHost, void (*)(_ENetHost*)> host_;  // After the links, which its packets point to.
    PeerId last_id_ = 0;
    uint64_t bytes_received_ = 0;
    double waited_s_ = 0, shaken_s_ = 0;
};

}  // namespace fellwalk
