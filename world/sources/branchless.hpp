// Limits made of arithmetic. GCC turns a comparison with a constant into a branch, and then will not vectorise its
// loop.
#pragma once

#include <cmath>

namespace fellwalk {

inline float at_least_zero(float value) {
    return (value + std::abs(value)) / 2;
}

// From 0 to 1.
inline float saturate(float value) {
    return 1 - at_least_zero(1 - at_least_zero(value));
}

// As `ramp`, for ends that are constants.
inline float rising(float from, float to, float value) {
    return saturate((value - from) * (1 / (to - from)));
}

}  // namespace fellwalk
