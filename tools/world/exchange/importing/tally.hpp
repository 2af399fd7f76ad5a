// What a raster's samples are like. The statistics that files carry are often stale, so none is believed.
#pragma once

#include <cstdint>
#include <limits>

#include "world/base/grid.hpp"

namespace fellwalk {

struct Tally {
    static constexpr float none = std::numeric_limits<float>::infinity();
    static constexpr double finest_grain = 1.0 / 256;

    size_t voids = 0, known = 0, zeros = 0, negatives = 0;
    float lowest = none, next_lowest = none, next_highest = -none, highest = -none;  // Of the distinct values.

    // A void is NaN.
    void add(const Grid<float>& band);

    // The mean difference between neighbours in a row, where they differ.
    double mean_step() const { return steps_ > 0 ? total_step_ / double(steps_) : 0; }

    // The largest power of two of which every sample is a multiple, or 0 if that is finer than the finest.
    double grain() const;

private:
    double total_step_ = 0;
    size_t steps_ = 0;
    uint64_t used_bits_ = 0;
    bool has_grain_ = true;
};

}  // namespace fellwalk
