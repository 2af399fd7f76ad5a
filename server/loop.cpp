#include "server/loop.hpp"

#include <set>

namespace fellwalk {
namespace {

constexpr double hello_limit_s = 10;
constexpr double remember_interval_s = 10;
constexpr int busy_wait_ms = 1, idle_wait_ms = 4;
constexpr size_t max_backlog_bytes = 8 << 20;

// A step visits every client, so with many it pays to let datagrams gather, and take fewer steps.
constexpr double step_per_client_s = 20e-6, longest_step_s = 0.008;

}  // namespace

Server::Loop::Loop(std::unique_ptr<Host> host, Files files, Gate gate, const ServerSettings& settings)
    : host_(std::move(host)),
      world_(files.editing->info()),
      outdoors_(files.editing->outdoors()),
      allow_flight_(settings.allow_flight),
      gate_(std::move(gate)),
      tiles_(std::move(files.loading)),
      edits_(std::move(files.editing)),
      clerk_(std::move(files.errands)),
      meter_(settings.report_interval_s) {}

Server::Loop::~Loop() {
    remember_all();
}

void Server::Loop::step() {
    const double began_s = now_s(), waited_s = host_->waited_s();
    const bool is_busy = std::exchange(has_work_waiting_, false) || clerk_.is_busy();
    const std::vector<HostEvent> events = host_->poll(is_busy ? busy_wait_ms : idle_wait_ms);
    time_s_ = now_s();
    for (EditEvent& event : edits_.take_events()) std::visit([&](auto& kind) { handle(kind); }, event);
    for (const HostEvent& event : events) std::visit([&](const auto& kind) { handle(event.peer, kind); }, event.what);
    clerk_.collect();

    std::vector<PeerId> stuck;
    for (auto& [peer, client] : clients_) {
        if (!serve(peer, client)) stuck.push_back(peer);
    }
    for (const PeerId peer : stuck) drop(peer, Parting::silence);
    gathering_.send_rosters(time_s_);
    if (time_s_ - remembered_s_ >= remember_interval_s) remember_all();
    whereabouts_.save(time_s_);
    host_->flush();

    const double taken_s = now_s() - began_s;
    meter_.add(time_s_, taken_s - (host_->waited_s() - waited_s), gathering_.size());
    const double least_s = std::min(longest_step_s, step_per_client_s * double(clients_.size()));
    std::this_thread::sleep_for(std::chrono::duration<double>(least_s - taken_s));
}

bool Server::Loop::serve(PeerId peer, Client& client) {
    if (client.stage == Client::Stage::awaited) return true;
    if (client.stage != Client::Stage::admitted) return time_s_ - client.stage_began_s <= hello_limit_s;
    Result<> served = client.tiles->serve(time_s_, client.is_editor);
    client.assets.serve(*host_, peer, clerk_, time_s_);
    has_work_waiting_ |= client.commands_waiting > 0 || client.tiles->is_waiting();
    if (served && client.walker) served = walk(peer, *client.walker);
    if (!served) dismiss(peer, client, {served.error().message});
    return host_->status(peer).waiting_bulk_bytes <= max_backlog_bytes;
}

Result<> Server::Loop::walk(PeerId peer, Client::Walker& walker) {
    if (const Result<> advanced = walker.player.advance(time_s_, outdoors_); !advanced) return advanced;
    if (walker.player.has_landed()) crowd_.move(walker.seat, walker.player.figure());
    if (std::optional<Snapshot> snapshot = walker.player.take_snapshot(time_s_)) {
        snapshot->others = crowd_.sight(walker.seat, time_s_, max_snapshot_bytes - encode(*snapshot).size());
        send(*host_, peer, std::move(*snapshot));
    }
    return {};
}

void Server::Loop::remember(const Client& client) {
    if (!client.walker || !client.walker->player.has_landed() || !client.hello.is_remembered) return;
    const Player& player = client.walker->player;
    whereabouts_.remember(client.caller.key, {client.walker->listed.name, player.state(), player.figure().facing});
}

void Server::Loop::remember_all() {
    remembered_s_ = time_s_;
    for (const auto& [peer, client] : clients_) remember(client);
}

void Server::Loop::handle(const NewRevision& event) {
    world_.revision = event.revision;
    for (const TilePatch& patch : event.patches) tiles_.invalidate(patch.key);
    if (event.outdoors) outdoors_ = *event.outdoors;
    const Bytes news = event.outdoors ? encode(OutdoorsNews{outdoors_, unix_time_ms()}) : Bytes{};
    for (auto& [peer, client] : clients_) {
        if (client.stage != Client::Stage::admitted) continue;
        if (event.outdoors) host_->send(peer, OutdoorsNews::channel, news);
        client.tiles->patch(event.revision, event.patches);
    }
}

void Server::Loop::handle(const Admission& event) {
    gate_.follow(event);
    for (auto& [peer, client] : clients_) {
        update_rights(peer, client);
        if (client.stage == Client::Stage::greeting || client.stage == Client::Stage::dismissed) continue;
        if (const std::optional<Failure> expelled = gate_.find_expulsion(client.caller))
            dismiss(peer, client, *expelled);
    }
}

void Server::Loop::handle(FinishedCommand& event) {
    if (event.outcome && event.new_rules) gate_.amend(*event.new_rules);
    const auto client = clients_.find(event.peer);
    if (client == clients_.end()) return;
    --client->second.commands_waiting;
    if (!event.outcome) return send(*host_, event.peer, CommandReply{Failure{event.outcome.error().message}});
    if (event.lists_players) mark_present(event.outcome->players);
    event.outcome->rules = gate_.rules();
    send(*host_, event.peer, CommandReply{std::move(*event.outcome)});
}

// The file's list is a few seconds behind, and does not know who is here.
void Server::Loop::mark_present(std::vector<KnownPlayer>& players) const {
    std::vector<KnownPlayer> listed;
    std::set<decltype(PublicKey::bytes)> keys;
    for (const auto& [peer, client] : clients_) {
        if (!client.walker) continue;
        listed.push_back({client.caller.key, client.walker->listed.name, client.place(), true});
        keys.insert(client.caller.key.bytes);
    }
    std::ranges::sort(listed, {}, &KnownPlayer::name);
    for (KnownPlayer& player : players) {
        if (listed.size() < max_listed_players && !keys.contains(player.key.bytes)) listed.push_back(std::move(player));
    }
    players = std::move(listed);
}

}  // namespace fellwalk
