// What a player is told: progress, why they are held, the keys, and short notices.
#pragma once

#include "client/app/game.hpp"

namespace fellwalk {

class Bindings;

class Hud {
public:
    // For long enough to read it.
    void announce(std::string notice);

    // The same, and on standard error, where a file's name can be copied.
    void tell(const Result<std::string>& news);

    void toggle_keys() { shows_keys_ = !shows_keys_.value_or(time_playing_s_ < opening_hint_s); }

    // These are called within the theme.
    void show_state(const Game& game, double elapsed_s);
    void show_keys(const Bindings& keys, bool uses_pad, double elapsed_s);
    void show_notices(bool is_under_menu, double elapsed_s);

private:
    static constexpr double opening_hint_s = 15;

    struct Notice {
        std::string text;
        double left_s;
    };

    std::vector<Notice> notices_;
    double time_playing_s_ = 0, time_held_s_ = 0, time_streaming_s_ = 0;
    std::optional<bool> shows_keys_;
};

// Empty while the player is free to move.
std::string_view describe(SessionState state);

}  // namespace fellwalk
