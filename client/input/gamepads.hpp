// Opens gamepads as they are plugged in, so that SDL sends their events. All of them drive the one player.
#pragma once

#include <SDL_events.h>

#include <vector>

namespace fellwalk {

class Gamepads {
public:
    Gamepads();
    Gamepads(const Gamepads&) = delete;
    Gamepads& operator=(const Gamepads&) = delete;
    ~Gamepads();

    void handle(const SDL_Event& event);

    size_t count() const { return open_.size(); }

    // The player last touched a gamepad, and not the keyboard or the mouse.
    bool is_in_use() const { return is_in_use_; }

private:
    std::vector<SDL_GameController*> open_;
    bool has_started_, is_in_use_ = false;
};

// From -1 to 1.
inline double share_of(const SDL_ControllerAxisEvent& motion) {
    return motion.value / double(SDL_JOYSTICK_AXIS_MAX);
}

}  // namespace fellwalk
