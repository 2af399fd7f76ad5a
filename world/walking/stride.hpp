// The level part of a step on foot: how far walls, objects and steep ground let it go.
#pragma once

#include "world/walking/surroundings.hpp"

namespace fellwalk {

// Where the stride ends. Whatever is in the way turns it aside, or stops it.
GroundPos take_stride(const Surroundings& around, WorldPos feet, GroundPos stride);

// In the water, and a little above it, any slope can be climbed. Otherwise a steep bank would be a trap.
bool is_bank(const Surroundings& around, GroundPos place);

}  // namespace fellwalk
