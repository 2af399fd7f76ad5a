// A tile as the RGBA images that people and other programs exchange (docs/formats.md). An image's column is
// world z and its row is world x; no other file knows that.
#pragma once

#include <map>

#include "world/base/hash.hpp"
#include "world/tiles/tile.hpp"

namespace fellwalk {

// The numbers of the images that a tile can have.
constexpr int height_image = 0, first_splat_image = 1, water_image = first_splat_image + max_splat_images,
              objects_image = water_image + 1, cover_image = objects_image + 1, last_image = cover_image;

constexpr bool is_splat_image(int index) {
    return index >= first_splat_image && index < water_image;
}

// Objects are only at level 0, and cover only above it.
constexpr bool level_has_image(int level, int index) {
    return index >= 0 && index <= last_image && index != (level == 0 ? cover_image : objects_image);
}

// In pixels.
constexpr int image_side(int index) {
    return index == objects_image ? tile_cells : tile_samples;
}

// "height", "splat0", "splat1", ..., "water", "objects", "cover"
std::string image_name(int index);

// The x and z of the sample or cell that a pixel holds. `place` is counted along the image's rows.
std::pair<int, int> sample_of_pixel(TileKey key, int place, int index = height_image);

// Clears whatever an image editor may have left in channels that mean nothing: B and A of water and cover, the turns of
// no object, and the kind of no cover.
Rgba meant_pixel(int index, Rgba pixel);

// An image that the tile lacks is blank.
Image image_of(const Tile& tile, int index);

// Those that the tile has, by number.
using TileImages = std::map<int, Image>;
TileImages images_of(const Tile& tile);

// `image` must be image_side(index) square.
void set_image(Tile& tile, int index, const Image& image);

// Covers the pixels of every image, whatever their packing.
Hash hash_of(const TileImages& images);
Hash hash_of(const Tile& tile);

}  // namespace fellwalk
