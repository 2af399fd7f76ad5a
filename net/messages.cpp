#include "net/messages.hpp"

namespace fellwalk {

template <class Stream>
bool serialize(Stream& stream, Destination& destination) {
    return serialize(stream, destination.place) && stream.optional(destination.feet_m);
}

template <class Stream>
bool serialize(Stream& stream, Hello& hello) {
    return stream.integer(hello.is_player) && stream.optional(hello.start);
}

template <class Stream>
bool serialize(Stream& stream, Teleport& teleport) {
    return stream.integer(teleport.journey) && serialize(stream, teleport.to);
}

template <class Stream>
bool serialize(Stream& stream, Inputs& message) {
    return stream.integer(message.journey) && stream.integer(message.first_tick) &&
           stream.list(message.inputs, max_unacknowledged_inputs);
}

template <class Stream>
bool serialize(Stream& stream, TileRequest& request) {
    return serialize(stream, request.key) && stream.optional(request.held) && stream.integer(request.has_parent);
}

template <class Stream>
bool serialize(Stream& stream, TileRequests& message) {
    return stream.list(message.requests, max_requests_per_message);
}

template <class Stream>
bool serialize(Stream& stream, TileReleases& message) {
    return stream.list(message.keys, max_requests_per_message);
}

template <class Stream>
bool serialize(Stream& stream, CommandRequest& message) {
    return serialize(stream, message.command);
}

template <class Stream>
bool serialize(Stream& stream, Welcome& welcome) {
    if (!serialize(stream, welcome.world)) return false;
    if constexpr (Stream::reads) welcome.world.source = printable(welcome.world.source);
    return stream.integer(welcome.may_fly) && stream.integer(welcome.may_edit);
}

template <class Stream>
bool serialize(Stream& stream, Failure& failure) {
    // A reason that quotes a long value is cut short, not lost.
    std::string reason = failure.reason.substr(0, max_text_bytes);
    return serialize_text(stream, Stream::reads ? failure.reason : reason, max_text_bytes);
}

template <class Stream>
bool serialize(Stream& stream, Snapshot& snapshot) {
    return stream.integer(snapshot.journey) && stream.integer(snapshot.next_tick) && serialize(stream, snapshot.state);
}

template <class Stream>
bool serialize(Stream& stream, TileUnchanged& unchanged) {
    return serialize(stream, unchanged.stop_errors);
}

template <class Stream>
bool serialize(Stream& stream, TileRefusal& refusal) {
    return stream.choice(refusal, TileRefusal::implausible);
}

template <class Stream>
bool serialize(Stream& stream, TileReply& reply) {
    return serialize(stream, reply.key) && serialize(stream, reply.answer);
}

template <class Stream>
bool serialize(Stream& stream, Patches& message) {
    return stream.integer(message.revision, 0) && stream.list(message.patches, max_held_tiles) &&
           stream.list(message.stale, max_held_tiles);
}

template <class Stream>
bool serialize(Stream& stream, CommandReply& reply) {
    return serialize(stream, reply.answer);
}

std::string printable(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
    return text;
}

void send(Host& host, PeerId peer, const ClientMessage& message) {
    host.send(peer, std::visit([](const auto& kind) { return kind.channel; }, message), encode(message));
}

void send(Host& host, PeerId peer, const ServerMessage& message) {
    host.send(peer, std::visit([](const auto& kind) { return kind.channel; }, message), encode(message));
}

Bytes encode(const ClientMessage& message) {
    return to_bytes(message);
}

Bytes encode(const ServerMessage& message) {
    return to_bytes(message);
}

std::optional<ClientMessage> decode_client_message(ByteSpan bytes) {
    return from_bytes<ClientMessage>(bytes);
}

std::optional<ServerMessage> decode_server_message(ByteSpan bytes) {
    return from_bytes<ServerMessage>(bytes);
}

}  // namespace fellwalk
