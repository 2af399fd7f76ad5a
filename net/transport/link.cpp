#include "net/transport/link.hpp"

#include <cassert>
#include <utility>

namespace fellwalk {
namespace {

constexpr double handshake_limit_s = 10;
constexpr double server_queue_limit_s = 60;  // A client may be waiting its turn behind a crowd.
constexpr size_t max_handshake_packets = 8;
constexpr size_t max_unacknowledged_control_bytes = 256 << 10;
constexpr enet_uint32 least_variance_ms = 20;
constexpr enet_uint32 least_silence_ms = 5'000, greatest_silence_ms = 10'000;

}  // namespace

Link::Link(PeerId id, ENetPeer* peer, Side side, const HandshakeContext& context, double time_s)
    : id_(id), peer_(peer), side_(side), waiting_since_s_(time_s), handshake_(context) {
    // ENet's throttle drops unreliable packets whenever a download lengthens the round trip. Pacing replaces it.
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    enet_peer_timeout(peer, 0, least_silence_ms, greatest_silence_ms);
    if (side == Side::client) transmit(Channel::control, handshake_->advance({}).value_or(Bytes{}));
}

bool Link::receive(Channel channel, ByteSpan packet, std::vector<HostEvent>& events) {
    if (!cipher_) {
        if (channel != Channel::live) held_.emplace_back(channel, Bytes(packet.begin(), packet.end()));
        return channel == Channel::live || ++handshake_packets_ <= max_handshake_packets;
    }
    std::optional<Bytes> plain = cipher_->open(channel, packet);
    if (!plain) return channel == Channel::live;
    std::vector<Bytes> messages;
    if (channel != Channel::bulk) {
        messages.push_back(std::move(*plain));
    } else if (!bulk_in_.receive(*plain, max_message_bytes_, messages)) {
        return false;
    }
    for (Bytes& message : messages) events.push_back({id_, Received{std::move(message)}});
    return true;
}

bool Link::answer_handshake(double time_s, std::vector<HostEvent>& events) {
    has_answered_ = true;
    waiting_since_s_ = time_s;
    // Sealed packets may have come hard behind the last step.
    for (const auto& [channel, packet] : std::exchange(held_, {})) {
        if (cipher_ ? !receive(channel, packet, events) : channel != Channel::control || !shake_hands(packet, events))
            return false;
    }
    return true;
}

bool Link::shake_hands(ByteSpan packet, std::vector<HostEvent>& events) {
    const Result<Bytes> reply = handshake_->advance(packet);
    if (!reply) return false;
    if (!reply->empty()) transmit(Channel::control, *reply);
    if (const std::optional<SessionKeys> keys = handshake_->keys()) {
        cipher_.emplace(*keys);
        handshake_.reset();
        events.push_back({id_, Connected{keys->peer, peer_->address.host}});
    }
    return true;
}

void Link::send(Channel channel, ByteSpan message) {
    // ENet would fragment a longer message, and quietly make it reliable.
    assert(channel == Channel::bulk || message.size() <= max_datagram_message_bytes);
    if (!cipher_ || message.empty()) return;
    channel == Channel::bulk ? bulk_out_.push(message) : transmit(channel, cipher_->seal(channel, message));
}

void Link::pump(double time_s) {
    if (!cipher_) return;
    // On a steady link ENet's timeout shrinks to the bare round trip, and the first small queue then makes it send
    // everything twice.
    peer_->roundTripTimeVariance = std::max(peer_->roundTripTimeVariance, least_variance_ms);
    bulk_out_.adapt(time_s, status().round_trip_s);
    // A server takes no fragments, so a client's chunks fit one datagram.
    const size_t chunk_bytes = side_ == Side::server ? server_chunk_bytes : max_datagram_message_bytes;
    while (const std::optional<Bytes> chunk = bulk_out_.take_chunk(chunk_bytes)) {
        transmit(Channel::bulk, cipher_->seal(Channel::bulk, *chunk));
    }
}

void Link::transmit(Channel channel, ByteSpan packet) {
    ENetPacket* held =
        enet_packet_create(packet.data(), packet.size(), channel == Channel::live ? 0 : ENET_PACKET_FLAG_RELIABLE);
    held->userData = this;
    // ENet frees a reliable packet when it is acknowledged.
    if (channel == Channel::bulk) {
        held->freeCallback = [](ENetPacket* freed) {
            static_cast<Link*>(freed->userData)
                ->bulk_out_.acknowledge(freed->dataLength - PacketCipher::overhead_bytes);
        };
    } else if (channel == Channel::control) {
        unacknowledged_control_bytes_ += packet.size();
        held->freeCallback = [](ENetPacket* freed) {
            static_cast<Link*>(freed->userData)->unacknowledged_control_bytes_ -= freed->dataLength;
        };
    }
    if (enet_peer_send(peer_, enet_uint8(channel), held) != 0 && held->referenceCount == 0) enet_packet_destroy(held);
}

bool Link::is_stuck(double time_s) const {
    const double limit_s = side_ == Side::server ? handshake_limit_s : server_queue_limit_s;
    return (!cipher_ && held_.empty() && time_s - waiting_since_s_ > limit_s) ||
           unacknowledged_control_bytes_ > max_unacknowledged_control_bytes;
}

LinkStatus Link::status() const {
    return {peer_->roundTripTime / 1e3, bulk_out_.waiting_bytes()};
}

}  // namespace fellwalk
