// Trees, bushes and stones: one by one at level 0, and as densities above it.
#pragma once

#include "world/sources/habitat.hpp"

namespace fellwalk {

constexpr double ground_per_tree_m2 = 45;  // In a full forest.

// The `objects` image, for the cells between the habitat's samples.
Grid<Rgba> plant(const Habitat& habitat, double spacing_m, uint64_t seed);

// The `cover` image: the trees that `plant` would put around each sample.
Grid<Rgba> distant_forests(const Habitat& habitat, double spacing_m);

}  // namespace fellwalk
