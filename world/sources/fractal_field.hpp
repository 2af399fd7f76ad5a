// Diamond-square subdivision over an endless lattice. Offsets are hashes of their position, so any rectangle at
// any level stands alone, and costs in proportion to its own samples.
#pragma once

#include <cstdint>

#include "world/base/grid.hpp"

namespace fellwalk {

struct FractalField {
    uint32_t seed;
    int top_level;    // Samples at this level are independent, from -1 to 1.
    float roughness;  // The size of the offsets one level down.
    float falloff;    // What each further level multiplies it by.

    Grid<float> sample(int level, const SampleRect& rect) const;
};

// Independent seeds for the parts of one world.
uint32_t derive_seed(uint64_t seed, uint32_t purpose);

// The level whose cells are nearest to `length_m` wide. It may be negative.
int level_for(double length_m, double spacing_m);

}  // namespace fellwalk
