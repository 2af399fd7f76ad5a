#include "net/transport/host.hpp"

#include <cstring>

#include "net/transport/link.hpp"
#include "net/transport/sockets.hpp"
#include "world/base/clock.hpp"

namespace fellwalk {
namespace {

constexpr size_t max_waiting_bytes = 256 << 10;
constexpr double least_shaking_s = 0.004, most_shaking_s = 0.05, shaking_share = 0.5;
constexpr size_t max_peers_per_address = 32;
constexpr size_t max_datagrams_per_poll = 10'000;  // About what the socket holds.
constexpr int reason_shift = 24;

uint32_t parting_code(Parting reason) {
    return uint32_t(reason) << reason_shift | protocol_version;
}

Parted parted_by(uint32_t code) {
    const uint32_t reason = code >> reason_shift;
    return {reason <= uint32_t(Parting::shutting_down) ? Parting(reason) : Parting::left,
            code & ((1U << reason_shift) - 1)};
}

// The length of the data that follows a command, or nothing for a fragment or a command that ENet lacks.
std::optional<size_t> payload_bytes(const ENetProtocol& command) {
    switch (command.header.command & ENET_PROTOCOL_COMMAND_MASK) {
        case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
            return ENET_NET_TO_HOST_16(command.sendReliable.dataLength);
        case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
            return ENET_NET_TO_HOST_16(command.sendUnreliable.dataLength);
        case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
        case ENET_PROTOCOL_COMMAND_CONNECT:
        case ENET_PROTOCOL_COMMAND_DISCONNECT:
        case ENET_PROTOCOL_COMMAND_PING:
        case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT:
        case ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE:
            return 0;
        default:
            return std::nullopt;
    }
}

// ENet allocates for the first fragment of a message, outside of all its limits. Our clients never fragment, so a
// server drops any datagram that holds one. Returns 1 to drop.
int drop_fragments(const ENetHost* host) {
    const ByteSpan datagram(host->receivedData, host->receivedDataLength);
    if (datagram.size() < 2) return 1;
    const bool has_time = ((datagram[0] << 8) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
    for (size_t at = has_time ? sizeof(ENetProtocolHeader) : 2; at < datagram.size();) {
        ENetProtocol command{};
        std::memcpy(&command, &datagram[at], std::min(sizeof command, datagram.size() - at));
        const std::optional<size_t> payload = payload_bytes(command);
        if (!payload) return 1;
        at += enet_protocol_command_size(command.header.command) + *payload;
    }
    return 0;
}

// ENet shows a server each datagram before it reads it, which is the moment to say how many peers its sender may have.
int screen_datagram(ENetHost* host, ENetEvent* /*event*/) {
    const bool is_loopback = ENET_NET_TO_HOST_32(host->receivedAddress.host) >> 24 == 127;
    host->duplicatePeers = is_loopback ? host->peerCount : max_peers_per_address;
    return drop_fragments(host);
}

}  // namespace

Host::Host(ENetHost* host, std::span<const Identity> identities, Side side)
    : side_(side), host_(host, enet_host_destroy) {
    for (const Identity& identity : identities) handshakes_.emplace_back(identity, side);
    host->maximumPacketSize = server_chunk_bytes + PacketCipher::overhead_bytes;
    host->maximumWaitingData = max_waiting_bytes;
    widen_buffers(host->socket);
}

Result<std::unique_ptr<Host>> Host::listen(const Address& address, const Identity& identity, const HostLimits& limits) {
    const Result<ENetAddress> resolved = resolve(address);
    if (!resolved) return fail(resolved);
    ENetHost* host = enet_host_create(&*resolved, limits.max_peers, channel_count, 0, 0);
    if (host == nullptr) return fail("cannot listen on {}: {}", address.text(), std::generic_category().message(errno));
    host->intercept = screen_datagram;
    return std::unique_ptr<Host>(new Host(host, {&identity, 1}, Side::server));
}

Result<std::unique_ptr<Host>> Host::dial(const Address& server, const Identity& identity, uint32_t version) {
    return dial_many(server, {&identity, 1}, version);
}

Result<std::unique_ptr<Host>> Host::dial_many(const Address& server, std::span<const Identity> identities,
                                              uint32_t version) {
    const Result<ENetAddress> resolved = resolve(server);
    if (!resolved) return fail(resolved);
    ENetHost* host = enet_host_create(nullptr, identities.size(), channel_count, 0, 0);
    if (host == nullptr) return fail("cannot open a socket: {}", std::generic_category().message(errno));
    for (size_t count = 0; count < identities.size(); ++count)
        enet_host_connect(host, &*resolved, channel_count, version);
    return std::unique_ptr<Host>(new Host(host, identities, Side::client));
}

Host::~Host() {
    while (!links_.empty()) drop(links_.begin()->first, side_ == Side::server ? Parting::shutting_down : Parting::left);
}

std::vector<HostEvent> Host::poll(int wait_ms) {
    std::vector<HostEvent> events;
    const double start_s = now_s();
    for (const auto& [id, link] : links_) {
        link->pump(start_s);
        if (link->is_stuck(start_s)) events.push_back({id, Parted{Parting::silence}});
    }
    for (const HostEvent& stuck : events) drop(stuck.peer, Parting::silence);

    // Waiting on the socket ourselves returns for an acknowledgement too, which frees room for more bulk data.
    enet_host_flush(host_.get());
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
    if (events.empty() && shaking_.empty() && wait_ms > 0) {
        const double waiting_from_s = now_s();
        enet_socket_wait(host_->socket, &condition, wait_ms);
        waited_s_ += now_s() - waiting_from_s;
    }

    // One service call reads only so many datagrams, and a stranger's datagram can make it fail.
    // A busy host still reads all that waits: datagrams left to overflow would take acknowledgements with them.
    size_t datagrams = 0;
    ENetEvent event{};
    do {
        host_->totalReceivedPackets = 0;
        if (enet_host_service(host_.get(), &event, 0) > 0) handle(event, events);
        while (enet_host_check_events(host_.get(), &event) > 0) handle(event, events);
        datagrams += host_->totalReceivedPackets;
    } while (host_->totalReceivedPackets > 0 && datagrams < max_datagrams_per_poll);
    bytes_received_ += std::exchange(host_->totalReceivedData, 0);
    shake_hands(events);
    return events;
}

void Host::flush() {
    enet_host_flush(host_.get());
}

// A crowd that joins at once must not hold up those who are playing, nor be shut out by them.
void Host::shake_hands(std::vector<HostEvent>& events) {
    const double start_s = now_s();
    const double since_s = side_ == Side::server ? start_s - shaken_s_ : 0;
    const double limit_s = std::clamp(shaking_share * since_s, least_shaking_s, most_shaking_s);
    while (!shaking_.empty() && now_s() < start_s + limit_s) {
        const PeerId id = shaking_.front();
        shaking_.pop_front();
        Link* link = find(id);
        if (link == nullptr || link->answer_handshake(start_s, events)) continue;
        events.push_back({id, Parted{Parting::broke_protocol}});
        drop(id, Parting::broke_protocol);
    }
    shaken_s_ = now_s();
}

void Host::handle(const ENetEvent& event, std::vector<HostEvent>& events) {
    const std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)> packet(event.packet, enet_packet_destroy);
    Link* link = static_cast<Link*>(event.peer->data);
    const size_t slot = event.peer->incomingPeerID;
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
        if (side_ == Side::server && event.data != protocol_version) {
            return enet_peer_disconnect(event.peer, parting_code(Parting::other_version));
        }
        const PeerId id = side_ == Side::server ? ++last_id_ : slot + 1;
        const HandshakeContext& context = handshakes_[side_ == Side::server ? 0 : slot];
        event.peer->data = (links_[id] = std::make_unique<Link>(id, event.peer, side_, context, now_s())).get();
    } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
        const PeerId id = link != nullptr ? link->id() : side_ == Side::client ? slot + 1 : 0;
        if (id != 0) events.push_back({id, parted_by(event.data)});
        event.peer->data = nullptr;
        links_.erase(id);
    } else if (link != nullptr) {
        const bool was_queued = link->packets_held() > 0;
        if (!link->receive(Channel(event.channelID), {packet->data, packet->dataLength}, events)) {
            events.push_back({link->id(), Parted{Parting::broke_protocol}});
            drop(link->id(), Parting::broke_protocol);
        } else if (!was_queued && link->packets_held() > 0) {
            // One that is under way finishes before another begins.
            link->has_answered() ? shaking_.push_front(link->id()) : shaking_.push_back(link->id());
        }
    }
}

Link* Host::find(PeerId peer) const {
    const auto found = links_.find(peer);
    return found == links_.end() ? nullptr : found->second.get();
}

void Host::send(PeerId peer, Channel channel, ByteSpan message) {
    if (Link* link = find(peer)) link->send(channel, message);
}

void Host::drop(PeerId peer, Parting reason) {
    const Link* link = find(peer);
    if (link == nullptr) return;
    link->peer()->data = nullptr;
    enet_peer_disconnect_now(link->peer(), parting_code(reason));
    enet_peer_reset(link->peer());  // Frees its packets, in whatever state it was.
    links_.erase(peer);
}

void Host::set_max_message_bytes(PeerId peer, size_t bytes) {
    if (Link* link = find(peer)) link->set_max_message_bytes(bytes);
}

LinkStatus Host::status(PeerId peer) const {
    const Link* link = find(peer);
    return link != nullptr ? link->status() : LinkStatus{};
}

uint16_t Host::port() const {
    return host_->address.port;
}

}  // namespace fellwalk
