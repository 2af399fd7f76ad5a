// Clothes bare land, generated or imported, in the stock materials, trees and stones.
#pragma once

#include "world/sources/habitat.hpp"
#include "world/sources/source.hpp"

namespace fellwalk {

// Everything but the water, for the samples inside the terrain's margin. The weights of a sample sum to 255.
Landscape clothe(const Terrain& terrain, const WorldShape& shape, const Climate& climate);

}  // namespace fellwalk
