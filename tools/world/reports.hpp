// What the tool prints about a world.
#pragma once

#include "tools/world/world_access.hpp"

namespace fellwalk {

void print_info(const WorldInfo& world, bool as_json);
Result<> print_height(WorldAccess& world, GroundPos place);

// Newest first.
Result<> print_log(WorldAccess& world, size_t limit);
Result<> print_editors(WorldAccess& world);

// Of a command that changes land.
void print_outcome(const Outcome& outcome, const WorldShape& shape);

}  // namespace fellwalk
