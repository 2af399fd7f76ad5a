// Random numbers from an integer hash, because <random>'s distributions differ between standard libraries.
// Draw once per statement, or inside braces: the order of function arguments and operands is up to the compiler.
#pragma once

#include <glm/vec2.hpp>

#include <cmath>
#include <cstdint>
#include <numbers>

namespace fellwalk {

inline glm::vec2 unit_vector(float angle_rad) {
    return {std::cos(angle_rad), std::sin(angle_rad)};
}

class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    // In [0, 1). The hash is SplitMix64 (Steele, Lea and Flood, 2014).
    float unit() {
        state_ += 0x9e3779b97f4a7c15U;
        std::uint64_t bits = (state_ ^ (state_ >> 30U)) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
        return float(bits >> 40U) * 0x1p-24F;
    }

    float between(float low, float high) { return low + (high - low) * unit(); }
    bool chance(float probability) { return unit() < probability; }
    float angle_rad() { return between(0, 2 * std::numbers::pi_v<float>); }
    glm::vec2 point(float side) { return {between(0, side), between(0, side)}; }

    // Denser toward the centre, as in a clump of plants.
    glm::vec2 offset(float radius) {
        const glm::vec2 direction = unit_vector(angle_rad());
        return direction * between(0, radius);
    }

    // Each doubling of size is a quarter as common, so all sizes cover the same area, as in broken rock.
    float fragment_size(float low, float high) { return 1 / std::sqrt(between(1 / (high * high), 1 / (low * low))); }

private:
    std::uint64_t state_;
};

}  // namespace fellwalk
