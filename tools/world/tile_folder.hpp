// A folder of tile images, DIR/IMAGE/LEVEL/X_Z.png, so that any image editor is a terrain editor.
#pragma once

#include <filesystem>

#include "tools/world/world_access.hpp"

namespace fellwalk {

// Writes `level` and every level above it.
Result<> export_tiles(WorldAccess& world, const std::filesystem::path& folder, const std::optional<Area>& area,
                      int level);

// Applies, as one step, the pixels that differ from the world. It reads the folder's finest level, since the coarser
// ones follow from it. A neighbour's file is rewritten if the edge that it shares has changed.
Result<> import_tiles(WorldAccess& world, const std::filesystem::path& folder, const std::optional<Area>& area);

// Imports each file when it is saved, until interrupted.
Result<> watch_tiles(WorldAccess& world, const std::filesystem::path& folder, const std::optional<Area>& area);

}  // namespace fellwalk
