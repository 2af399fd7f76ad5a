// One peer of a Host: its handshake, its encryption and its bulk streams.
#pragma once

#include <enet/enet.h>

#include "net/transport/bulk_stream.hpp"
#include "net/transport/host.hpp"

namespace fellwalk {

constexpr size_t server_chunk_bytes = 4'000;

class Link {
public:
    // The link must outlive the packets that ENet holds for `peer`.
    Link(PeerId id, ENetPeer* peer, Side side, const HandshakeContext& context, double time_s);

    // False if the peer broke the protocol.
    [[nodiscard]] bool receive(Channel channel, ByteSpan packet, std::vector<HostEvent>& events);

    void send(Channel channel, ByteSpan message);

    // Hands ENet as much bulk data as the pace allows.
    void pump(double time_s);

    // It has taken too long over its handshake, or is not reading what it is sent.
    bool is_stuck(double time_s) const;

    void set_max_message_bytes(size_t bytes) { max_message_bytes_ = bytes; }

    PeerId id() const { return id_; }
    ENetPeer* peer() const { return peer_; }
    LinkStatus status() const;

private:
    bool shake_hands(ByteSpan packet, std::vector<HostEvent>& events);
    void transmit(Channel channel, ByteSpan packet);

    PeerId id_;
    ENetPeer* peer_;
    Side side_;
    double opened_s_;
    std::optional<Handshake> handshake_;
    std::optional<PacketCipher> cipher_;
    BulkSender bulk_out_;
    BulkReceiver bulk_in_;
    size_t max_message_bytes_ = max_datagram_message_bytes;
    size_t unacknowledged_control_bytes_ = 0;
};

}  // namespace fellwalk
