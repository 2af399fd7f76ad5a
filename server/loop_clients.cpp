#include <spdlog/spdlog.h>

#include "net/facing.hpp"
#include "server/loop.hpp"
#include "world/base/text.hpp"
#include "world/tiles/view_plan.hpp"

namespace fellwalk {

using Stage = Client::Stage;

void Server::Loop::handle(PeerId peer, const Connected& event) {
    const Caller caller{event.key, event.address, unix_time_ms()};
    update_rights(peer, clients_.emplace(peer, Client{caller, time_s_}).first->second);
}

void Server::Loop::handle(PeerId peer, const Parted& event) {
    drop(peer, event.reason);
}

void Server::Loop::handle(PeerId peer, const Received& event) {
    const auto found = clients_.find(peer);
    if (found == clients_.end()) return;
    Client& client = found->second;
    std::optional<ClientMessage> message = decode_client_message(event.message);
    if (message && client.messages.take(1, time_s_)) {
        const bool is_heard = client.stage == Stage::admitted || std::holds_alternative<Hello>(*message);
        if (!is_heard || std::visit([&](auto& kind) { return this->accept(peer, client, kind); }, *message)) return;
    }
    spdlog::warn("client {} broke the protocol, and was dropped", peer);
    drop(peer, Parting::broke_protocol);
}

void Server::Loop::update_rights(PeerId peer, Client& client) {
    client.is_editor = gate_.is_editor(client.caller.key);
    if (client.walker) client.walker->player.allow_flight(allow_flight_ || client.is_editor);
    host_->set_max_message_bytes(peer, client.is_editor ? max_command_bytes : max_datagram_message_bytes);
}

bool Server::Loop::accept(PeerId peer, Client& client, const Hello& hello) {
    if (client.stage != Stage::greeting) return false;
    // A client that reconnects often knows that its link is dead before we do.
    const auto ghost = std::ranges::find_if(clients_, [&](const auto& entry) {
        return entry.second.walker && entry.second.hello.visit == hello.visit &&
               entry.second.caller.key == client.caller.key;
    });
    if (ghost != clients_.end()) drop(ghost->first, Parting::silence);

    if (const auto answer = gate_.judge(client.caller, hello, gathering_.size() + players_awaited_, time_s_)) {
        const auto* failure = std::get_if<Failure>(&*answer);
        failure != nullptr ? dismiss(peer, client, *failure) : send(*host_, peer, *answer);
        return true;
    }
    client.hello = hello;
    if (!hello.is_player) {
        admit(peer, client, {});
        return true;
    }
    client.stage = Stage::awaited;
    ++players_awaited_;
    whereabouts_.recall(client.caller.key, [this, peer](const std::optional<SavedPlayer>& saved) {
        const auto found = clients_.find(peer);
        if (found == clients_.end() || found->second.stage != Stage::awaited) return;
        --players_awaited_;
        admit(peer, found->second, saved);
    });
    return true;
}

void Server::Loop::admit(PeerId peer, Client& client, std::optional<SavedPlayer> saved) {
    const Hello& hello = client.hello;
    const std::string key = client.caller.key.text();
    // A second window starts beside the first.
    for (const auto& [other_peer, other] : clients_) {
        if (other.caller.key == client.caller.key && other.walker && other.walker->player.has_landed())
            saved = {{}, other.walker->player.state(), other.walker->player.figure().facing};
    }
    Welcome welcome{world_, allow_flight_ || client.is_editor, client.is_editor, 0, world_.spawn.heading_degrees};
    const bool chooses_start = welcome.may_fly && hello.start;
    const Destination start = chooses_start ? *hello.start : Destination{world_.spawn.place};
    if (chooses_start || !hello.is_remembered) saved.reset();
    if (saved) welcome.heading_degrees = degrees_of(saved->facing);

    client.stage = Stage::admitted;
    client.tiles.emplace(*host_, peer, tiles_, hello.is_player);
    client.tool_place = start.place;
    if (hello.is_player) {
        const std::string name = check_player_name(hello.name).value_or("Walker " + key.substr(0, 4));
        const ListedPlayer listed = gathering_.join(peer, name, client.is_editor);
        client.walker.emplace(Client::Walker{Player(world_.shape, tiles_, saved ? Player::Start(saved->state) : start,
                                                    facing_of(welcome.heading_degrees)),
                                             listed, crowd_.add(listed.id)});
        client.walker->player.allow_flight(welcome.may_fly);
        welcome.id = listed.id;
    }
    send(*host_, peer, welcome);
    send(*host_, peer, OutdoorsNews{outdoors_, unix_time_ms()});
    if (client.walker && !gate_.rules().greeting.empty()) send(*host_, peer, ChatLine{{}, gate_.rules().greeting});
    spdlog::info("client {} joined as {}, with key {}", peer,
                 client.walker ? "the player \"" + client.walker->listed.name + "\"" : "a tool", key);
}

void Server::Loop::dismiss(PeerId peer, Client& client, const Failure& failure) {
    spdlog::info("client {} was told: {}", peer, failure.reason);
    send(*host_, peer, failure);
    release(client);
}

void Server::Loop::drop(PeerId peer, Parting reason) {
    host_->drop(peer, reason);
    const auto client = clients_.find(peer);
    if (client == clients_.end()) return;
    release(client->second);
    clients_.erase(client);
    spdlog::info("client {} left", peer);
}

void Server::Loop::release(Client& client) {
    remember(client);
    if (client.walker) {
        gathering_.leave(client.walker->listed.id);
        crowd_.remove(client.walker->seat);
    }
    if (std::exchange(client.stage, Stage::dismissed) == Stage::awaited) --players_awaited_;
    client.stage_began_s = time_s_;
    client.walker.reset();
    client.tiles.reset();
}

bool Server::Loop::accept(PeerId /*peer*/, Client& client, const Teleport& request) {
    if (client.walker) client.walker->player.teleport(request);
    return client.walker.has_value();
}

bool Server::Loop::accept(PeerId /*peer*/, Client& client, const Inputs& inputs) {
    if (client.walker) client.walker->player.receive(inputs);
    return client.walker.has_value();
}

bool Server::Loop::accept(PeerId /*peer*/, Client& client, const TileRequests& message) const {
    return std::ranges::all_of(message.requests, [&](const TileRequest& request) {
        return client.tiles->request(request, client.is_editor
                                                  ? world_.shape.holds(request.key)
                                                  : is_plausible(world_.shape, request.key, client.place()));
    });
}

bool Server::Loop::accept(PeerId /*peer*/, Client& client, const TileReleases& message) {
    for (const TileKey key : message.keys) client.tiles->release(key);
    return true;
}

bool Server::Loop::accept(PeerId /*peer*/, Client& client, const AssetRequest& request) {
    return client.assets.request(request);
}

bool Server::Loop::accept(PeerId /*peer*/, Client& client, const Say& say) {
    if (client.walker) gathering_.say(client.walker->listed.id, say.text, time_s_);
    return client.walker.has_value();
}

bool Server::Loop::accept(PeerId peer, Client& client, CommandRequest& request) {
    if (++client.commands_waiting > max_queued_commands) return false;
    // A name means the player who has it now, whoever else has had it.
    if (auto* kick = std::get_if<Kick>(&request.command); kick != nullptr && client.is_editor) {
        const auto named = std::ranges::find_if(clients_, [name = lower_case(kick->who)](const auto& entry) {
            return entry.second.walker && lower_case(entry.second.walker->listed.name) == name;
        });
        if (named != clients_.end()) kick->who = named->second.caller.key.text();
    }
    edits_.submit(peer, client.caller.key, std::move(request.command));
    return true;
}

}  // namespace fellwalk
