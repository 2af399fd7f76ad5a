// Mountains' shadows and valleys' ambient occlusion, from the heights alone.
//
// Each level of the pyramid answers for one band of distances, 12 to 24 of its own cells, and the level above for
// all that lies beyond. So a shadow from kilometres away costs little more than one from next door, and is the same
// on every page that it falls on.
#pragma once

#include "renderer/prepare/gather.hpp"

namespace fellwalk {

// The grids share one rectangle of samples.
struct LandLight {
    Grid<float> dark_m, lit_m;  // Below the first height the light is wholly hidden, and above the second not at all.
    Grid<float> hollowness;     // The slopes that rise all round, summed over every scale.

    float sun(int x, int z, float height_m) const { return smooth_ramp(dark_m(x, z), lit_m(x, z) + 1e-3F, height_m); }
    float sky(int x, int z) const { return 1 / (1 + 0.7F * hollowness(x, z)); }
};

LandLight light_land(const TilePyramid& tiles, int level, const SampleRect& rect, glm::vec3 to_light);

// Of every sample that it reads.
SamplesVersion land_light_version(const TilePyramid& tiles, int level, SampleRect rect, glm::vec3 to_light);

}  // namespace fellwalk
