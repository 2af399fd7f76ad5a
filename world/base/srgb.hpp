// Between sRGB, which pictures store, and linear light, in which colours mix. Both run from 0 to 1.
#pragma once

#include <cmath>

#include "world/base/png.hpp"

namespace fellwalk {

inline float srgb_to_linear(float value) {
    return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
}

inline float linear_to_srgb(float light) {
    return light <= 0.0031308F ? light * 12.92F : 1.055F * std::pow(light, 1 / 2.4F) - 0.055F;
}

// The nearest of 256 steps from 0 to 1.
inline uint8_t unit_to_byte(float value) {
    return uint8_t(std::lround(255 * std::clamp(value, 0.0F, 1.0F)));
}

// Averaged in linear light, as the last mip-map of an sRGB texture is. A is ignored, and comes back as 255.
Rgba mean_colour(const Image& image);

}  // namespace fellwalk
