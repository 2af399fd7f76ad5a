// A landmass before water has touched it: where it stands above the sea, and how fast it rises.
#pragma once

#include "world/sources/highlands/fields.hpp"
#include "world/sources/highlands/highlands.hpp"

namespace fellwalk {

constexpr float heartland_m = 5'000;  // There is no sea within this of the middle.

struct Tectonics {
    Field inland;    // 0 at the coast, and below -1 in the open sea.
    Field uplift;    // From 0 on plains to 1 in the highest ranges.
    Field hardness;  // About -1 to 1.
};

Tectonics raise_land(const HighlandsSettings& settings, uint32_t seed);

inline float from_middle_m(float x_m, float z_m) {
    return std::sqrt(squared(x_m - landmass_m / 2.0F) + squared(z_m - landmass_m / 2.0F));
}

}  // namespace fellwalk
