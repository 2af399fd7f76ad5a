// Small curves made of + - * / only, so they give the same bits with every compiler.
#pragma once

#include <algorithm>

namespace fellwalk {

template <class T>
constexpr T mix(T from, T to, T amount) {
    return from + (to - from) * amount;
}

// 0 up to `from`, 1 beyond `to`, and a straight line between.
template <class T>
constexpr T ramp(T from, T to, T value) {
    return std::min(std::max((value - from) / (to - from), T(0)), T(1));
}

template <class T>
constexpr T smooth_ramp(T from, T to, T value) {
    const T t = ramp(from, to, value);
    return t * t * (3 - 2 * t);
}

template <class T>
constexpr T squared(T value) {
    return value * value;
}

}  // namespace fellwalk
