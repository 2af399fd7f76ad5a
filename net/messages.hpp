// Everything that a client and a server say to each other. docs/protocol.md describes the conversation.
#pragma once

#include "net/commands.hpp"
#include "net/company.hpp"
#include "net/transport/host.hpp"
#include "world/edit/tile_patch.hpp"
#include "world/walk.hpp"
#include "world/world_info.hpp"

namespace fellwalk {

constexpr size_t max_requests_per_message = 32;
constexpr size_t max_queued_requests = 128;  // A client may have this many unanswered,
constexpr size_t max_held_tiles = 16'384;    // and hold this many.
constexpr size_t max_unacknowledged_inputs = 2 * ticks_per_second;
constexpr size_t max_inputs_per_message = 90;
constexpr int input_messages_per_second = 30;
constexpr size_t max_queued_commands = 64;
constexpr size_t asset_part_bytes = 32 << 10, max_queued_asset_parts = 8;
constexpr size_t max_server_message_bytes = 2 << 20;
constexpr size_t max_command_bytes = 128 << 20;  // From an editor. Anyone else gets one datagram.

struct Destination {
    GroundPos place;
    std::optional<double> feet_m;  // In the air at this height, or else on the ground.
};

// The first message. A tool only reads tiles and sends commands; a player also walks, and is sent patches.
struct Hello {
    static constexpr Channel channel = Channel::control;
    bool is_player = true;
    std::optional<Destination> start;  // Only for those who may teleport. Without it, where they left.
    std::string name;                  // If it is empty, the server chooses.
    std::optional<Hash> proof;         // Of the password, after a Challenge.
    int64_t visit = 0;                 // Random, and the same on reconnecting, so that the old connection is closed.
    bool is_remembered = true;  // A script or a screenshot neither starts where its user left nor moves that place.
};

// A request, which the server may decline. Either way it begins a new journey, whose inputs count from 0.
struct Teleport {
    static constexpr Channel channel = Channel::control;
    uint32_t journey = 0;
    Destination to;
};

// Every input that the server has not yet acknowledged, so that a lost message costs nothing.
struct Inputs {
    static constexpr Channel channel = Channel::live;
    uint32_t journey = 0, first_tick = 0;
    std::vector<WalkInput> inputs;
};

struct TileRequest {
    TileKey key;
    std::optional<Hash> held;
    bool has_parent = false;  // Or has asked for it already: replies come in order.
    TerrainForm form = TerrainForm::images;
};

struct TileRequests {
    static constexpr Channel channel = Channel::control;
    std::vector<TileRequest> requests;
};

// The client no longer wants these tiles, nor their patches. One that it had asked for is answered as `released`.
struct TileReleases {
    static constexpr Channel channel = Channel::control;
    std::vector<TileKey> keys;
};

struct CommandRequest {
    static constexpr Channel channel = Channel::bulk;
    Command command;
};

struct AssetRequest {
    static constexpr Channel channel = Channel::control;
    Hash hash;
    uint32_t part = 0;
};

using ClientMessage =
    std::variant<Hello, Teleport, Inputs, TileRequests, TileReleases, CommandRequest, AssetRequest, Say>;

// The server has a password. The client says Hello again, with its proof.
struct Challenge {
    static constexpr Channel channel = Channel::control;
    Hash salt;
};

struct Welcome {
    static constexpr Channel channel = Channel::bulk;
    WorldInfo world;
    bool may_fly = false, may_edit = false;
    PlayerId id = 0;
    double heading_degrees = 0;  // The way that they faced when they left, or else the way that the start faces.
};

enum class Refusal { none, needs_password, wrong_password, bad_name, full, kicked, banned };

// The server cannot go on with this client.
struct Failure {
    static constexpr Channel channel = Channel::control;
    std::string reason;
    Refusal refusal = Refusal::none;
};

struct Snapshot {
    static constexpr Channel channel = Channel::live;
    uint32_t journey = 0, next_tick = 0;
    WalkState state;
    uint32_t time_ms = 0;  // Since the first.
    std::vector<Sighting> others;
};

struct TileUnchanged {
    StopErrors stop_errors{};  // The hash does not cover them.
};

enum class TileRefusal { released, implausible };

// Each request gets exactly one, in the order of the requests.
struct TileReply {
    static constexpr Channel channel = Channel::bulk;
    TileKey key;
    std::variant<PackedTile, TileUnchanged, TileRefusal> answer;
};

// The tiles that the client holds and one revision changed. It must ask again for those that are only `stale`,
// as a baked tile always is.
struct Patches {
    static constexpr Channel channel = Channel::bulk;
    int64_t revision = 0;
    std::vector<TilePatch> patches;
    std::vector<TileKey> stale;
};

// Each command gets exactly one, in order, after it is durable and after its patches.
struct CommandReply {
    static constexpr Channel channel = Channel::bulk;
    std::variant<Outcome, Failure> answer;
};

// It comes before any tile, and again with each change.
struct OutdoorsNews {
    static constexpr Channel channel = Channel::bulk;
    Outdoors outdoors;
    int64_t server_time_ms = 0;  // Since 1970.
};

// Each request gets exactly one, in order.
struct AssetPart {
    static constexpr Channel channel = Channel::bulk;
    Hash hash;
    uint32_t part = 0;
    size_t file_bytes = 0;  // 0 if the world lacks it.
    Bytes bytes;
};

using ServerMessage = std::variant<Welcome, Failure, Snapshot, TileReply, Patches, CommandReply, OutdoorsNews,
                                   AssetPart, Challenge, Roster, ChatLine>;

// How many bytes it adds to a snapshot.
size_t encoded_bytes(const Sighting& sighting);

void send(Host& host, PeerId peer, const ClientMessage& message);
void send(Host& host, PeerId peer, const ServerMessage& message);

Bytes encode(const ClientMessage& message);
Bytes encode(const ServerMessage& message);
std::optional<ClientMessage> decode_client_message(ByteSpan bytes);
std::optional<ServerMessage> decode_server_message(ByteSpan bytes);

}  // namespace fellwalk
