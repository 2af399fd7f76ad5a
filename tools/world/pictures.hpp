// An area of a world as a north-up map.
#pragma once

#include <filesystem>

#include "tools/world/world_access.hpp"
#include "world/sources/generators.hpp"

namespace fellwalk {

// Shaded, coloured by material, and `size_px` along its longer side.
Result<> draw_map(WorldAccess& world, const std::filesystem::path& file, const std::optional<Area>& area, int size_px);

// The same for land that no world holds yet. With no area, it shows the whole of the first landmass.
Result<> draw_map(const GeneratorChoice& choice, const std::filesystem::path& file, const std::optional<Area>& area,
                  int size_px);

}  // namespace fellwalk
