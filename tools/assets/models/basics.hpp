// What every model maker uses. Lengths are in metres, y is up, and colours are in linear light.
#pragma once

#include <glm/glm.hpp>

#include "tools/assets/random.hpp"
#include "world/base/maths.hpp"
#include "world/models/geometry.hpp"

namespace fellwalk::modelling {

using glm::vec2;
using glm::vec3;

constexpr int level_count = 3;
constexpr float pi = std::numbers::pi_v<float>;
constexpr float golden_angle_rad = 2.3999632F;
constexpr float root_depth_m = 0.5F;  // Below the foot, so that nothing floats on a slope.
constexpr vec3 up{0, 1, 0};

inline vec3 paint(uint8_t red, uint8_t green, uint8_t blue) {
    return linear_colour({red, green, blue, 255});
}

inline vec3 heading(float angle_rad) {
    return {std::cos(angle_rad), 0, std::sin(angle_rad)};
}

// The unit vector nearest to `vector` that is square to the unit `axis`.
inline vec3 square_to(vec3 axis, vec3 vector) {
    return glm::normalize(vector - axis * glm::dot(axis, vector));
}

// One of `count` directions that cover the sphere evenly, from the top down.
vec3 spread_direction(int index, int count);
vec3 random_direction(Random& random);

// Fractal noise with a wavelength of about 2, mostly between -1 and 1.
float noise(vec3 at, int octaves = 1, float gain = 0.5F);

// Space broken into cells about 1 wide (Worley, 1996).
struct Cell {
    vec3 offset;    // From its seed point.
    float to_edge;  // 0 on a border with another cell.
    float shade;    // Its own number, from -1 to 1.
};

Cell cell_at(vec3 at);

// With fewer shades than a byte has, which nobody sees and which makes the PNG a third smaller.
Rgba texel(vec3 colour, float alpha = 1);

}  // namespace fellwalk::modelling
