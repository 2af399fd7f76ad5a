// The generator "diamond-square": ranges of ridged mountains over a gently rolling floor.
#pragma once

#include "world/base/result.hpp"
#include "world/sources/source.hpp"

namespace fellwalk {

struct DiamondSquareSettings {
    static constexpr const char* name = "diamond-square";
    static constexpr int version = 1;  // Its output is part of the world format: any change to it raises this.
    static constexpr double max_peak_m = 20'000, widest_spacing_m = 1'000;

    uint64_t seed = 1;
    double max_height_m = 2'400;
    double spacing_m = 1;
    double seeding_low_m = 24, seeding_high_m = 264;  // The heights that seed the valley floors.
    std::optional<double> size_m;                     // The side of a finite world.

    // The default seeding range, scaled to the maximum height.
    void seed_valleys_for_height() {
        seeding_low_m = max_height_m / 100;
        seeding_high_m = max_height_m * 11 / 100;
    }
};

// Fails if a setting is out of range, and says what the range is.
Result<std::unique_ptr<Source>> make_diamond_square(const DiamondSquareSettings& settings);

}  // namespace fellwalk
