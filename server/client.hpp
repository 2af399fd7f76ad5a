// One connection to a server, as its loop knows it.
#pragma once

#include "server/asset_feed.hpp"
#include "server/gate.hpp"
#include "server/player.hpp"
#include "server/tile_feed.hpp"

namespace fellwalk {

struct Client {
    enum class Stage {
        greeting,  // Until a Hello that the gate accepts.
        awaited,   // While the clerk looks up where they left.
        admitted,
        dismissed  // It has been sent a Failure, and has a while to read it.
    };

    // A client that walks.
    struct Walker {
        Player player;
        ListedPlayer listed;
        Crowd::Seat seat;
    };

    Caller caller;
    double stage_began_s = 0;
    Stage stage = Stage::greeting;
    Hello hello;
    bool is_editor = false;
    size_t commands_waiting = 0;
    Allowance messages{2'000, 10'000};  // Ten times what a client sends at its busiest.

    // While it is admitted.
    std::optional<TileFeed> tiles;
    AssetFeed assets;
    std::optional<Walker> walker;
    GroundPos tool_place;

    GroundPos place() const { return walker ? walker->player.place() : tool_place; }
};

}  // namespace fellwalk
