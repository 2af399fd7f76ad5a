// Another player, as they are to be drawn in this frame.
#pragma once

#include "net/company.hpp"

namespace fellwalk {

struct OtherPlayer {
    PlayerId id = 0;
    std::string name;  // It may be empty for a moment, on a full server.
    WorldPos feet;
    double facing_degrees = 0;  // Clockwise from north.
    double speed_m_per_s = 0;   // Over the ground.
    Gait gait = Gait::walking;
};

}  // namespace fellwalk
