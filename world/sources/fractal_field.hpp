// Diamond-square subdivision over an endless lattice. Offsets are hashes of their position, so any rectangle at
// any level stands alone, and costs in proportion to its own samples.
#pragma once

#include "world/base/grid.hpp"
#include "world/sources/noise.hpp"

namespace fellwalk {

struct FractalField {
    uint32_t seed;
    int top_level;    // Samples at this level are independent, from -1 to 1.
    float roughness;  // The size of the offsets one level down.
    float falloff;    // What each further level multiplies it by.

    Grid<float> sample(int level, const SampleRect& rect) const;
};

// The cells one level up that hold these samples, each by its north-west corner.
constexpr SampleRect cells_under(const SampleRect& rect) {
    return {rect.west >> 1, rect.north >> 1, rect.east >> 1, rect.south >> 1};
}

// One level finer: keeps the corners, and offsets each new sample by up to its cell's size. `corners` must reach three
// samples beyond the cells under `rect`, and `sizes` one.
Grid<float> subdivide(const Grid<float>& corners, const SampleRect& rect, uint32_t seed, const Grid<float>& sizes);

// The level whose cells are nearest to `length_m` wide. It may be negative.
int level_for(double length_m, double spacing_m);

}  // namespace fellwalk
