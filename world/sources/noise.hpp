// Randomness as a function of place, from integer hashes, so that it is the same in any order and with any compiler.
#pragma once

#include <cstdint>

#include "world/base/maths.hpp"

namespace fellwalk {

// The finaliser of MurmurHash3: every input bit changes every output bit.
constexpr uint32_t scramble(uint32_t bits) {
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bU;
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35U;
    return bits ^ (bits >> 16);
}

// Independent seeds for the parts of one world.
constexpr uint32_t derive_seed(uint64_t seed, uint32_t purpose) {
    return scramble(scramble(scramble(purpose + 0x9e3779b9U) + uint32_t(seed)) + uint32_t(seed >> 32));
}

constexpr uint32_t random_bits(uint32_t seed, int x, int z) {
    return scramble(scramble(seed + uint32_t(z)) + uint32_t(x) * 0x9e3779b9U);
}

// From -1 to 1.
constexpr float white_noise(uint32_t seed, int x, int z) {
    return float(int32_t(random_bits(seed, x, z))) * 0x1p-31F;
}

// Unlike std::floor, this vectorises on every x86-64.
constexpr int round_down(float value) {
    return int(value) - int(value < float(int(value)));
}

// Perlin's gradient noise, with bumps about 1 wide. It seldom leaves -1 to 1.
constexpr float smooth_noise(uint32_t seed, float x, float z) {
    const int west = round_down(x), north = round_down(z);
    const float east_by = x - float(west), south_by = z - float(north);
    const auto corner = [&](int dx, int dz) {
        const uint32_t bits = random_bits(seed, west + dx, north + dz);
        return float(int32_t(bits)) * (east_by - float(dx)) + float(int32_t(bits << 16)) * (south_by - float(dz));
    };
    const auto ease = [](float t) { return t * t * t * (t * (6 * t - 15) + 10); };
    const float across = ease(east_by);
    return 0x1p-30F *
           mix(mix(corner(0, 0), corner(1, 0), across), mix(corner(0, 1), corner(1, 1), across), ease(south_by));
}

// Each octave is about half as wide and half as high as the last, and turned so that their lattices do not line up.
constexpr float fractal_noise(uint32_t seed, float x, float z, int octaves) {
    float sum = 0, height = 1;
    for (int octave = 0; octave < octaves; ++octave, height /= 2) {
        const float turned_x = 0.8F * x + 0.6F * z + 0.37F, turned_z = 0.8F * z - 0.6F * x + 0.71F;
        sum += height * smooth_noise(seed + 7'919 * uint32_t(octave), turned_x, turned_z);
        x = 2.03F * turned_x;
        z = 2.03F * turned_z;
    }
    return sum;
}

}  // namespace fellwalk
