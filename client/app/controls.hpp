// Turns keys and the mouse into a look and a walk input. Its state comes from events alone, so tests can feed it.
#pragma once

#include <SDL_events.h>

#include <bitset>

#include "client/app/game.hpp"

namespace fellwalk {

// From shares of full speed, relative to the look. A walker ignores its pitch.
WalkInput input_toward(const Look& look, double forward, double right, double up, bool fly);

class Controls {
public:
    void handle(const SDL_Event& event, Look& look);

    // Whether the mouse steers. The pointer's jump on capture is ignored.
    void set_steering(bool steering);

    // The arrow keys.
    void turn(Look& look, double elapsed_s) const;

    WalkInput input(const Look& look) const;

    // A tap shorter than a tick still jumps: it is kept until this is called.
    void ticks_were_run() { jump_tapped_ = false; }

    bool flying = false;

private:
    double axis(SDL_Scancode positive, SDL_Scancode negative) const {
        return int(held_[positive]) - int(held_[negative]);
    }

    std::bitset<SDL_NUM_SCANCODES> held_;
    bool steering_ = false, skips_motion_ = false, jump_tapped_ = false;
};

}  // namespace fellwalk
