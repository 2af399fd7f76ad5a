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

Cell cell_at(vec3 at) {
    Cell cell{};
    float nearest = 9, second = 9;
    for (int neighbour = 0; neighbour < 27; ++neighbour) {
        const glm::ivec3 corner =
            glm::ivec3(glm::floor(at)) + glm::ivec3(neighbour % 3, neighbour / 3 % 3, neighbour / 9) - 1;
        Random random(corner.x + 4'096 * (corner.y + 4'096 * int64_t{corner.z}));
        const vec3 offset = at - vec3(corner) - vec3{random.unit(), random.unit(), random.unit()};
        const float distance = glm::length(offset);
        second = std::min(second, std::max(distance, nearest));
        if (distance < nearest) cell = {.offset = offset, .shade = random.between(-1, 1)};
        nearest = std::min(nearest, distance);
    }
    cell.to_edge = second - nearest;
    return cell;
}

Rgba texel(vec3 colour, float alpha) {
    Rgba bytes = stored_colour({colour, alpha});
    for (int channel = 0; channel < 3; ++channel) bytes[channel] = uint8_t(bytes[channel] / 4 * 4 + 2);
    return bytes;
}

}  // namespace fellwalk::modelling
