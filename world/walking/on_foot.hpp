// A step of anyone who is not flying: walking, sliding, falling, wading or swimming.
#pragma once

#include "world/walking/surroundings.hpp"

namespace fellwalk {

// `around` is of the state's place, which lies inside the walls.
WalkState step_on_foot(const WalkState& state, WalkInput input, const Surroundings& around);

}  // namespace fellwalk
