#pragma once

#include <optional>

#include "world/base/result.hpp"
#include "world/coordinates.hpp"

namespace fellwalk {

// Generates every level from `finest_level` up over the area, on all cores, and keeps it outside the cache's cap.
// It skips what is already there, so running it again resumes it.
Result<> pregenerate(const std::string& world, const std::optional<Area>& area, int finest_level);

// The same for baked meshes. It also bakes again those that an edit has outdated.
Result<> bake_area(const std::string& world, const std::optional<Area>& area, int finest_level);

}  // namespace fellwalk
