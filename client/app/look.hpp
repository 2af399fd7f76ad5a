// The way that a player faces.
#pragma once

namespace fellwalk {

struct Look {
    static constexpr double max_pitch_degrees = 89.5;

    double heading_degrees = 0, pitch_degrees = 0;
};

}  // namespace fellwalk
