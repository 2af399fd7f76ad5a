// What a player is told: progress, why they are held, the keys, and short notices.
#pragma once

#include "client/app/game.hpp"

namespace fellwalk {

class Hud {
public:
    // For a few seconds.
    void announce(std::string notice);

    void toggle_keys() { shows_keys_ = !shows_keys_.value_or(time_playing_s_ < opening_hint_s); }

    void show(const Game& game, double elapsed_s);

private:
    static constexpr double opening_hint_s = 12;

    std::string notice_;
    double notice_left_s_ = 0, time_playing_s_ = 0, time_held_s_ = 0, time_streaming_s_ = 0;
    std::optional<bool> shows_keys_;
};

// Empty while the player is free to move.
std::string_view describe(SessionState state);

}  // namespace fellwalk
