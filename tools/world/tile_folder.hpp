// A folder of tile images, DIR/IMAGE/LEVEL/X_Z.png, so that any image editor is a terrain editor.
//
// A copy of each image, as it was last exported or imported, is kept in the user's cache. It tells the user's own
// painting from the world having changed meanwhile, so that neither overwrites the other.
#pragma once

#include <filesystem>

#include "tools/world/world_access.hpp"

namespace fellwalk {

struct TileFolder {
    std::filesystem::path path;
    std::optional<Area> area;
    bool overwrite = false;  // Make the other side match, whatever has changed there.
};

// Writes `level` and every level above it. It refuses to replace painting that has not been imported.
Result<> export_tiles(WorldAccess& world, const TileFolder& folder, int level);

// Applies the painted pixels as one step.
Result<> import_tiles(WorldAccess& world, const TileFolder& folder);

// Imports each file when it is saved, until interrupted.
Result<> watch_tiles(WorldAccess& world, const TileFolder& folder);

}  // namespace fellwalk
