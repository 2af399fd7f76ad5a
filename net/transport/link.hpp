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

    // A step of the handshake costs milliseconds, so its packets are held until the host has time.
    size_t packets_held() const { return held_.size(); }
    bool has_answered() const { return has_answered_; }
    [[nodiscard]] bool answer_handshake(double time_s, std::vector<HostEvent>& events);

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
    double waiting_since_s_;  // For the peer's part of the handshake.
    std::vector<std::pair<Channel, Bytes>> held_;
    size_t handshake_packets_ = 0;
    bool has_answered_ = false;
    std::optional<Handshake> handshake_;
    std::optional<PacketCipher> cipher_;
    BulkSender bulk_out_;
    BulkReceiver bulk_in_;
    size_t max_message_bytes_ = max_datagram_message_bytes;
    size_t unacknowledged_control_bytes_ = 0;
};

}  // namespace fellwalk
