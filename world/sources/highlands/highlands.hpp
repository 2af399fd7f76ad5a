// The generator "highlands": an endless sea of landmasses, each eroded whole, with its rivers and lakes.
#pragma once

#include "world/base/result.hpp"
#include "world/sources/source.hpp"

namespace fellwalk {

struct HighlandsSettings {
    static constexpr const char* name = "highlands";
    static constexpr int version = 1;  // Its output is part of the world format: any change to it raises this.

    uint64_t seed = 1;
    double relief_m = 2'400;
    double feature_size_m = 6'000;
    double sea = 0.5;
    double erosion = 0.5;
    double wetness = 0.6;
    double snow_line_m = 1'500;

    bool operator==(const HighlandsSettings&) const = default;
};

// The settings must be within the ranges of `generator_parameters`.
std::unique_ptr<Source> make_highlands(const HighlandsSettings& settings);

}  // namespace fellwalk
