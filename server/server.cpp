#include "server/server.hpp"

#include <spdlog/spdlog.h>

#include "server/asset_feed.hpp"
#include "server/edit_service.hpp"
#include "server/player.hpp"
#include "server/tile_feed.hpp"
#include "world/tiles/view_plan.hpp"

namespace fellwalk {
namespace {

constexpr double hello_limit_s = 10;
constexpr int busy_wait_ms = 1, idle_wait_ms = 4;
constexpr size_t max_backlog_bytes = 8 << 20;

struct Client {
    PublicKey key;
    double connected_s = 0;
    std::optional<TileFeed> feed;  // From its Hello, until a Failure.
    AssetFeed assets;
    std::optional<Player> player;
    GroundPos tool_place;
    bool is_editor = false;
    size_t commands_waiting = 0;
    Allowance messages{2'000, 10'000};  // Ten times what a client sends at its busiest.
};

}  // namespace

class Server::Loop {
public:
    Loop(std::unique_ptr<Host> host, std::unique_ptr<WorldFile> editing,
         std::vector<std::unique_ptr<WorldFile>> loading, std::unique_ptr<Database> errands, bool allow_flight)
        : host_(std::move(host)),
          world_(editing->info()),
          outdoors_(editing->outdoors()),
          allow_flight_(allow_flight),
          tiles_(std::move(loading)),
          edits_(std::move(editing)),
          clerk_(std::move(errands)) {}

    const TileService& tiles() const { return tiles_; }

    void step() {
        const bool busy =
            clerk_.is_busy() || std::ranges::any_of(clients_, [](const auto& entry) {
                return entry.second.commands_waiting > 0 || (entry.second.feed && entry.second.feed->is_waiting());
            });
        std::vector<HostEvent> events = host_->poll(busy ? busy_wait_ms : idle_wait_ms);
        time_s_ = now_s();
        clerk_.collect();
        for (const EditEvent& event : edits_.take_events()) std::visit([&](const auto& kind) { handle(kind); }, event);
        for (const HostEvent& event : events)
            std::visit([&](const auto& kind) { handle(event.peer, kind); }, event.what);
        for (auto client = clients_.begin(); client != clients_.end();) {
            client = serve(client->first, client->second) ? std::next(client) : clients_.erase(client);
        }
    }

private:
    void handle(const NewRevision& event) {
        world_.revision = event.revision;
        for (const TilePatch& patch : event.patches) tiles_.invalidate(patch.key);
        if (event.outdoors) outdoors_ = *event.outdoors;
        for (auto& [peer, client] : clients_) {
            if (client.feed && event.outdoors) send(*host_, peer, OutdoorsNews{outdoors_, unix_time_ms()});
            if (client.feed) client.feed->patch(event.revision, event.patches);
        }
    }

    void handle(const NewEditors& event) {
        editors_ = event.editors;
        for (auto& [peer, client] : clients_) update_rights(peer, client);
    }

    void handle(const FinishedCommand& event) {
        const auto client = clients_.find(event.peer);
        if (client == clients_.end()) return;
        --client->second.commands_waiting;
        send(*host_, event.peer,
             event.outcome ? CommandReply{*event.outcome} : CommandReply{Failure{event.outcome.error().message}});
    }

    void handle(PeerId peer, const Connected& event) {
        update_rights(peer, clients_.emplace(peer, Client{event.key, time_s_}).first->second);
    }

    void handle(PeerId peer, const Parted& /*event*/) {
        if (clients_.erase(peer) > 0) spdlog::info("client {} left", peer);
    }

    void handle(PeerId peer, const Received& event) {
        const auto found = clients_.find(peer);
        if (found == clients_.end()) return;
        Client& client = found->second;
        std::optional<ClientMessage> message = decode_client_message(event.message);
        if (message && !client.feed && !std::holds_alternative<Hello>(*message)) return;
        if (message && client.messages.take(1, time_s_) &&
            std::visit([&](auto& kind) { return accept(peer, client, kind); }, *message))
            return;
        spdlog::warn("client {} broke the protocol, and was dropped", peer);
        host_->drop(peer, Parting::broke_protocol);
        clients_.erase(found);
    }

    void update_rights(PeerId peer, Client& client) {
        client.is_editor = std::ranges::count(editors_, client.key, &Editor::key) > 0;
        host_->set_max_message_bytes(peer, client.is_editor ? max_command_bytes : max_datagram_message_bytes);
    }

    // Each of these returns false if the client has broken the protocol.

    bool accept(PeerId peer, Client& client, const Hello& hello) {
        if (client.feed) return false;
        const bool may_fly = allow_flight_ || client.is_editor;
        const Destination start = may_fly && hello.start ? *hello.start : Destination{world_.spawn.place};
        client.feed.emplace(*host_, peer, tiles_, hello.is_player);
        if (hello.is_player) client.player.emplace(world_.shape, tiles_, start, may_fly);
        client.tool_place = start.place;
        send(*host_, peer, Welcome{world_, may_fly, client.is_editor, 0, world_.spawn.heading_degrees});
        send(*host_, peer, OutdoorsNews{outdoors_, unix_time_ms()});
        spdlog::info("client {} joined as a {}, with key {}", peer, hello.is_player ? "player" : "tool",
                     client.key.text());
        return true;
    }

    static bool accept(PeerId /*peer*/, Client& client, const Teleport& request) {
        if (client.player) client.player->teleport(request);
        return client.player.has_value();
    }

    static bool accept(PeerId /*peer*/, Client& client, const Inputs& inputs) {
        if (client.player) client.player->receive(inputs);
        return client.player.has_value();
    }

    bool accept(PeerId /*peer*/, Client& client, const TileRequests& message) const {
        const GroundPos place = client.player ? client.player->place() : client.tool_place;
        return std::ranges::all_of(message.requests, [&](const TileRequest& request) {
            return client.feed->request(request, client.is_editor ? world_.shape.holds(request.key)
                                                                  : is_plausible(world_.shape, request.key, place));
        });
    }

    static bool accept(PeerId /*peer*/, Client& client, const TileReleases& message) {
        for (const TileKey key : message.keys) client.feed->release(key);
        return true;
    }

    static bool accept(PeerId /*peer*/, Client& client, const AssetRequest& request) {
        return client.assets.request(request);
    }
    static bool accept(PeerId /*peer*/, Client& /*client*/, const Say& /*say*/) { return true; }

    bool accept(PeerId peer, Client& client, CommandRequest& request) {
        if (++client.commands_waiting > max_queued_commands) return false;
        edits_.submit(peer, client.key, std::move(request.command));
        return true;
    }

    // False if the client has been dropped.
    bool serve(PeerId peer, Client& client) {
        if (client.feed ? host_->status(peer).waiting_bulk_bytes > max_backlog_bytes
                        : time_s_ - client.connected_s > hello_limit_s) {
            host_->drop(peer, Parting::silence);
            return false;
        }
        Result<> served = client.feed ? client.feed->serve(time_s_, client.is_editor) : Result<>{};
        client.assets.serve(*host_, peer, clerk_, time_s_);
        if (served && client.player) served = client.player->advance(time_s_, outdoors_);
        if (!served) {
            spdlog::info("client {} cannot be served: {}", peer, served.error().message);
            send(*host_, peer, Failure{served.error().message});
            client.feed.reset();
            client.player.reset();
            client.connected_s = time_s_;  // It has as long to read that as it had to say Hello.
        }
        const std::optional<Snapshot> snapshot = client.player ? client.player->take_snapshot(time_s_) : std::nullopt;
        if (snapshot) send(*host_, peer, *snapshot);
        return true;
    }

    std::unique_ptr<Host> host_;
    WorldInfo world_;
    Outdoors outdoors_;
    bool allow_flight_;
    TileService tiles_;
    EditService edits_;
    Clerk clerk_;
    std::vector<Editor> editors_;
    std::unordered_map<PeerId, Client> clients_;
    double time_s_ = 0;
};

Result<std::unique_ptr<Server>> Server::start(const std::filesystem::path& world, const Identity& identity,
                                              const ServerSettings& settings) {
    std::vector<std::unique_ptr<WorldFile>> connections;
    for (int index = 0; index <= settings.workers; ++index) {
        Result<std::unique_ptr<WorldFile>> opened = WorldFile::open(world, settings.cache_bytes);
        if (!opened) return fail(opened);
        connections.push_back(std::move(*opened));
    }
    std::unique_ptr<WorldFile> editing = std::move(connections.back());
    connections.pop_back();
    Result<std::unique_ptr<Database>> errands = Database::open(world, Database::Mode::existing);
    if (!errands) return fail(errands);
    Result<std::unique_ptr<Host>> host = Host::listen(settings.listen, identity);
    if (!host) return fail(host);
    Address address{settings.listen.host, (*host)->port()};
    auto loop = std::make_unique<Loop>(std::move(*host), std::move(editing), std::move(connections),
                                       std::move(*errands), settings.allow_flight);
    return std::unique_ptr<Server>(new Server(std::move(loop), std::move(address)));
}

Server::Server(std::unique_ptr<Loop> loop, Address address)
    : loop_(std::move(loop)), address_(std::move(address)), thread_([this](const std::stop_token& stop) {
          while (!stop.stop_requested()) loop_->step();
      }) {}

Server::~Server() = default;

int64_t Server::tiles_loaded() const {
    return loop_->tiles().jobs_run();
}

}  // namespace fellwalk
