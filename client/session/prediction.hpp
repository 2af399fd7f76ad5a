// Where the player is, ahead of the server's word. It runs the server's own step on the inputs that the server has
// not yet acknowledged, so on a clean link the two never disagree.
#pragma once

#include <deque>

#include "net/messages.hpp"

namespace fellwalk {

class Prediction {
public:
    // Forgets the inputs so far, and waits for a snapshot of this journey.
    void begin(uint32_t journey);

    void correct(const Snapshot& snapshot, const TilePyramid& tiles, const Outdoors& outdoors);

    // Runs the ticks that fall due, and returns how many. It stops short if the ground is missing, or the server is
    // too far behind.
    int advance(double elapsed_s, WalkInput input, const TilePyramid& tiles, const Outdoors& outdoors);

    uint32_t journey() const { return journey_; }
    bool has_begun() const { return has_begun_; }
    bool lacks_ground() const { return lacks_ground_; }
    bool lacks_server() const { return unacknowledged_.size() >= max_unacknowledged_inputs; }

    // Nothing when the server has them all.
    std::optional<Inputs> unacknowledged() const;

    const WalkState& state() const { return current_; }

    // Between the last two ticks, so that motion is smooth at any frame rate. Corrections and steps fade in.
    WorldPos eye() const;

    double largest_correction_m() const { return largest_correction_m_; }

private:
    uint32_t journey_ = 0, first_tick_ = 0;
    bool has_begun_ = false, lacks_ground_ = false;
    std::deque<WalkInput> unacknowledged_;
    WalkState previous_, current_;
    double due_s_ = 0;
    WorldPos lag_;  // How far the eye still is from where corrections have put it.
    double largest_correction_m_ = 0;
};

}  // namespace fellwalk
