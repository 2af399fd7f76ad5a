// The way that a player faces travels as 256ths of a turn, clockwise from north.
#pragma once

#include <cmath>
#include <cstdint>

namespace fellwalk {

inline uint8_t facing_of(double heading_degrees) {
    return uint8_t(std::lround(heading_degrees * 256 / 360));
}

inline double degrees_of(double facing) {
    return facing * 360 / 256;
}

}  // namespace fellwalk
