// Finds, reads and writes the files of a tile folder.
#pragma once

#include <filesystem>

#include "world/tiles/tile_images.hpp"

namespace fellwalk {

struct TileFile {
    std::filesystem::path path;
    TileKey key;
    int image;
    std::filesystem::file_time_type saved;
};

// Oldest first. Other kinds of file are passed over, and a PNG with the wrong name is an error.
Result<std::vector<TileFile>> find_tile_files(const std::filesystem::path& folder);

// As they are in the file.
Result<Image> read_tile_file(const TileFile& file);

// What the author of those pixels meant, whatever an image editor did to them. `tile` is as the world has it.
Image meant_image(Image pixels, int image, const Tile& tile, size_t material_count);

std::filesystem::path tile_file_path(const std::filesystem::path& folder, TileKey key, int image);

}  // namespace fellwalk
