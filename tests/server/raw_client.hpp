// A client that speaks the protocol directly, so that it can also get it wrong.
#pragma once

#include "tests/support/checks.hpp"
#include "tests/support/visit.hpp"
#include "world/base/clock.hpp"

namespace fellwalk {

struct RawClient {
    Hello hello;
    std::unique_ptr<Host> host;
    PeerId peer = 0;
    std::vector<TileReply> replies;
    std::vector<ChatLine> chat;
    std::optional<Snapshot> snapshot;
    int snapshots = 0;
    std::optional<Failure> failure;
    std::optional<Parted> parted;

    // Waits for its first snapshot, or to be turned away.
    explicit RawClient(const ServedWorld& world, Hello greeting = {.start = Destination{{0, 0}}},
                       const Identity& identity = Identity::generate())
        : hello(std::move(greeting)), host(must(Host::dial(world.settings.listen, identity))) {
        pump([&] { return snapshot || failure; });
    }

    void say(const ClientMessage& message) const { send(*host, peer, message); }

    void pump(const std::function<bool()>& done) {
        for (const double deadline_s = now_s() + 120; !done();) {
            REQUIRE(now_s() < deadline_s);
            for (const HostEvent& event : host->poll(1)) take(event);
        }
    }

    void take(const HostEvent& event) {
        peer = event.peer;
        if (const auto* gone = std::get_if<Parted>(&event.what)) parted = *gone;
        if (std::holds_alternative<Connected>(event.what)) {
            host->set_max_message_bytes(peer, max_server_message_bytes);
            say(hello);
        }
        const auto* received = std::get_if<Received>(&event.what);
        if (received == nullptr) return;
        const ServerMessage message = decode_server_message(received->message).value();
        if (const auto* reply = std::get_if<TileReply>(&message)) replies.push_back(*reply);
        if (const auto* line = std::get_if<ChatLine>(&message)) chat.push_back(*line);
        if (const auto* refusal = std::get_if<Failure>(&message)) failure = *refusal;
        if (const auto* latest = std::get_if<Snapshot>(&message)) {
            snapshot = *latest;
            ++snapshots;
        }
    }
};

}  // namespace fellwalk
