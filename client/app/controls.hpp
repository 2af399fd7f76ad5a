// Turns keys, the mouse and gamepads into a look and a walk input. Its state comes from events alone, so tests can
// feed it.
#pragma once

#include <SDL_events.h>

#include <bitset>

#include "client/app/look.hpp"
#include "client/input/bindings.hpp"
#include "world/walk.hpp"

namespace fellwalk {

// From shares of full speed, relative to the look. Only a flyer goes along its pitch.
WalkInput input_toward(const Look& look, double forward, double right, double up, bool fly);

class Controls {
public:
    // Returns the action that the event begins, if any.
    std::optional<Action> handle(const SDL_Event& event, Look& look);

    // Whether the mouse steers. The pointer's jump on capture is ignored.
    void set_steering(bool steering);

    // For when events stop coming here, as they do while a menu is open.
    void release_all();

    // The look keys and the right stick.
    void turn(Look& look, double elapsed_s) const;

    WalkInput input(const Look& look) const;

    // A tap shorter than a tick still jumps: it is kept until this is called.
    void ticks_were_run() { jump_tapped_ = false; }

    Bindings bindings;
    double look_speed = 1;  // Of the mouse and the stick, as is the inversion.
    bool inverts_look = false;
    bool flying = false;

private:
    std::optional<Action> hold(std::optional<Action> action, bool is_down);
    bool is_shortcut(const SDL_Keysym& key) const;
    void steer(Look& look, double right_degrees, double down_degrees) const;

    bool is_held(Action action) const { return held_[size_t(action)]; }
    double axis(Action positive, Action negative) const { return int(is_held(positive)) - int(is_held(negative)); }

    std::bitset<action_count> held_;
    std::array<double, SDL_CONTROLLER_AXIS_MAX> axes_{};
    bool steering_ = false, skips_motion_ = false, jump_tapped_ = false;
};

}  // namespace fellwalk
