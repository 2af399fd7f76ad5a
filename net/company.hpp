// The messages by which players see and hear one another.
#pragma once

#include "net/plain_text.hpp"
#include "net/secure/packet_cipher.hpp"
#include "world/coordinates.hpp"

namespace fellwalk {

constexpr int snapshots_per_second = 20;
constexpr size_t max_snapshot_bytes = 320;  // With every header down to IP's, that is under 8 KB a second.
constexpr size_t max_sightings = 32;
constexpr size_t max_arrivals = 64, max_departures = 4'096;

using PlayerId = uint32_t;  // For one visit. They rise from 1.

enum class Gait : uint8_t { walking, airborne, swimming, flying };

// A place in whole 64ths of a metre. Any coordinate fits.
struct CoarsePos {
    static constexpr double steps_per_m = 64;

    int32_t x = 0, y = 0, z = 0;

    static CoarsePos of(WorldPos place) {
        const auto steps = [](double metres) { return int32_t(std::lround(metres * steps_per_m)); };
        return {steps(place.x_m), steps(place.y_m), steps(place.z_m)};
    }
};

// Another player, in a snapshot.
struct Sighting {
    static constexpr int max_age_ms = 250;

    PlayerId id = 0;
    CoarsePos offset;    // From the feet in the snapshot.
    uint8_t facing = 0;  // As in WalkInput.
    Gait gait = Gait::walking;
    uint8_t age_ms = 0;  // Inputs arrive unevenly. By the walker's own steady pace, they stood here this long ago.
};

struct ListedPlayer {
    PlayerId id = 0;
    std::string name;  // No two players present have the same.
    bool is_editor = false;
};

struct Departure {
    PlayerId id = 0;
};

// A change to the list of everyone present. A long list comes a part at a time.
struct Roster {
    static constexpr Channel channel = Channel::bulk;
    std::vector<ListedPlayer> arrivals;
    std::vector<Departure> departures;
};

struct Say {
    static constexpr Channel channel = Channel::control;
    std::string text;
};

struct ChatLine {
    static constexpr Channel channel = Channel::bulk;
    std::string speaker;  // Empty for a notice from the server itself, such as its greeting.
    std::string text;
};

}  // namespace fellwalk
