#include "net/messages.hpp"

#include "net/command_format.hpp"

namespace fellwalk {

template <class Stream>
bool serialize(Stream& stream, Destination& destination) {
    return serialize(stream, destination.place) && stream.optional(destination.feet_m);
}

template <class Stream>
bool serialize(Stream& stream, Hello& hello) {
    return stream.integer(hello.is_player) && stream.optional(hello.start) &&
           stream.bytes(hello.name, max_text_bytes) && stream.optional(hello.proof) && stream.integer(hello.visit) &&
           stream.integer(hello.is_remembered);
}

template <class Stream>
bool serialize(Stream& stream, Teleport& teleport) {
    return stream.integer(teleport.journey) && serialize(stream, teleport.to);
}

template <class Stream>
bool serialize(Stream& stream, Inputs& message) {
    return stream.integer(message.journey) && stream.integer(message.first_tick) &&
           stream.list(message.inputs, max_inputs_per_message);
}

template <class Stream>
bool serialize(Stream& stream, TileRequest& request) {
    return serialize(stream, request.key) && stream.optional(request.held) && stream.integer(request.has_parent) &&
           stream.choice(request.form, TerrainForm::mesh);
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
    return stream.integer(welcome.may_fly) && stream.integer(welcome.may_edit) && stream.integer(welcome.id) &&
           stream.real(welcome.heading_degrees, -360, 360);
}

template <class Stream>
bool serialize(Stream& stream, Failure& failure) {
    // A reason that quotes a long value is cut short, not lost.
    std::string reason = failure.reason.substr(0, max_text_bytes);
    return serialize_text(stream, Stream::reads ? failure.reason : reason, max_text_bytes) &&
           stream.choice(failure.refusal, Refusal::banned);
}

template <class Stream>
bool serialize(Stream& stream, Sighting& sighting) {
    return stream.integer(sighting.id) && stream.integer(sighting.offset.x) && stream.integer(sighting.offset.y) &&
           stream.integer(sighting.offset.z) && stream.raw({&sighting.facing, 1}) &&
           stream.choice(sighting.gait, Gait::flying) && stream.raw({&sighting.age_ms, 1});
}

template <class Stream>
bool serialize(Stream& stream, Snapshot& snapshot) {
    return stream.integer(snapshot.journey) && stream.integer(snapshot.next_tick) &&
           serialize(stream, snapshot.state) && stream.integer(snapshot.time_ms) &&
           stream.list(snapshot.others, max_sightings);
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

template <class Stream>
bool serialize(Stream& stream, OutdoorsNews& news) {
    return serialize(stream, news.outdoors) && stream.integer(news.server_time_ms, 0, year_9999_ms);
}

template <class Stream>
bool serialize(Stream& stream, AssetRequest& request) {
    return serialize(stream, request.hash) && stream.integer(request.part);
}

template <class Stream>
bool serialize(Stream& stream, AssetPart& message) {
    return serialize(stream, message.hash) && stream.integer(message.part) &&
           stream.integer(message.file_bytes, 0, max_asset_bytes) && stream.bytes(message.bytes, asset_part_bytes);
}

template <class Stream>
bool serialize(Stream& stream, Challenge& challenge) {
    return serialize(stream, challenge.salt);
}

template <class Stream>
bool serialize(Stream& stream, ListedPlayer& player) {
    return stream.integer(player.id) && serialize_text(stream, player.name, max_player_name_bytes) &&
           stream.integer(player.is_editor);
}

template <class Stream>
bool serialize(Stream& stream, Departure& departure) {
    return stream.integer(departure.id);
}

template <class Stream>
bool serialize(Stream& stream, Roster& roster) {
    return stream.list(roster.arrivals, max_arrivals) && stream.list(roster.departures, max_departures);
}

// The server judges the text, so that it can give the reason.
template <class Stream>
bool serialize(Stream& stream, Say& say) {
    return stream.bytes(say.text, max_datagram_message_bytes);
}

template <class Stream>
bool serialize(Stream& stream, ChatLine& line) {
    return serialize_text(stream, line.speaker, max_player_name_bytes) &&
           serialize_text(stream, line.text, max_text_bytes);
}

size_t encoded_bytes(const Sighting& sighting) {
    const auto varint_bytes = [](int64_t value) { return size_t(std::bit_width(zigzag(value) | 1) + 6) / 7; };
    return varint_bytes(sighting.id) + varint_bytes(sighting.offset.x) + varint_bytes(sighting.offset.y) +
           varint_bytes(sighting.offset.z) + 3;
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
