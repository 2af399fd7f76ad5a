// A camera on a boom behind the player, which shortens to stay out of the ground.
#pragma once

#include <glm/vec3.hpp>

#include "client/session/other_player.hpp"
#include "world/walk.hpp"

namespace fellwalk {

class ThirdPerson {
public:
    static constexpr double full_boom_m = 4.5;
    static constexpr double clearance_m = 0.45;  // More than from the eye to a corner of the near plane.

    // Once a frame. The boom grows and shrinks smoothly, and the body turns the way that it moves.
    void follow(bool is_wanted, const WalkState& player, double look_degrees, double elapsed_s);

    // `forward` has length 1. While the head is above water, so is the camera.
    WorldPos eye(WorldPos head, glm::vec3 forward, const TilePyramid& tiles, const Outdoors& outdoors) const;

    // The player as the crowd would draw them.
    OtherPlayer body(WorldPos head, const WalkState& player, bool flies) const;

private:
    double boom_m_ = 0, body_degrees_ = 0;
};

}  // namespace fellwalk
