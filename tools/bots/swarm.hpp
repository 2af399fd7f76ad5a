// Many bots on one thread, each with a key and an encrypted connection of its own.
#pragma once

#include "tools/bots/bot.hpp"

namespace fellwalk {

struct SwarmSettings {
    Address server;
    std::string password;
    int players = 100;
    double seconds = 10;  // From when the last has joined.

    // Then each is measured from its first snapshot. Otherwise they join in batches, and are measured once all have.
    bool joins_at_once = false;

    BotHabits habits;
};

// Fails only if it cannot begin. It stops early if the program is interrupted.
Result<Tally> run_swarm(const SwarmSettings& settings);

}  // namespace fellwalk
