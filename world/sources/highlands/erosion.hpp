// Wears a rising landmass down to the shape at which its rivers cut as fast as it rises.
#pragma once

#include "world/sources/highlands/tectonics.hpp"

namespace fellwalk {

struct ErodedLand {
    Field heights_m;  // With no closed hollow. The sea has drowned the mouths of the valleys.
    Field floors;     // From 0 on hillsides to 1 on the floors of large valleys.
};

ErodedLand erode(const Tectonics& land, const HighlandsSettings& settings, uint32_t seed);

}  // namespace fellwalk
