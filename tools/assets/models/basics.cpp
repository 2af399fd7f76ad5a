#include "tools/assets/models/basics.hpp"

#include <glm/gtc/noise.hpp>

namespace fellwalk::modelling {
namespace {

vec3 direction_at(float height, float angle_rad) {
    return up * height + heading(angle_rad) * std::sqrt(1 - height * height);
}

}  // namespace

vec3 spread_direction(int index, int count) {
    return direction_at(1 - float(2 * index + 1) / float(count), float(index) * golden_angle_rad);
}

vec3 random_direction(Random& random) {
    const float height = random.between(-1, 1);
    return direction_at(height, random.angle_rad());
}

float noise(vec3 at, int octaves, float gain) {
    float sum = 0, amplitude = 1.4F;
    for (int octave = 0; octave < octaves; ++octave) {
        at += vec3(3.7F, 9.2F, 5.3F);  // Keeps the octaves' lattices apart.
        sum += amplitude * glm::perlin(at);
        at *= 2;
        amplitude *= gain;
    }
    return sum;
}

Rgba texel(vec3 colour, float alpha) {
    Rgba bytes = stored_colour({colour, alpha});
    for (int channel = 0; channel < 3; ++channel) bytes[channel] = uint8_t(bytes[channel] / 4 * 4 + 2);
    return bytes;
}

}  // namespace fellwalk::modelling
