// A tile as the RGBA images that people and other programs exchange (docs/formats.md). An image's column is
// world z and its row is world x; no other file knows that.
#pragma once

#include "world/base/hash.hpp"
#include "world/tiles/tile.hpp"

namespace fellwalk {

// A tile's images are numbered: its height image, then each of its splat images.
constexpr int height_image = 0, first_splat_image = 1;

inline int image_count(const Tile& tile) {
    return first_splat_image + int(tile.splats.size());
}

// "height", "splat0", "splat1", ...
std::string image_name(int index);

// The x and z of the sample that a pixel holds. `place` is counted along the image's rows.
std::pair<int, int> sample_of_pixel(TileKey key, int place);

Image image_of(const Tile& tile, int index);
std::vector<Image> images_of(const Tile& tile);

// `image` must be tile_samples square.
void set_image(Tile& tile, int index, const Image& image);

// Covers the pixels of every image, whatever their packing.
Hash hash_of(std::span<const Image> images);

inline Hash hash_of(const Tile& tile) {
    return hash_of(images_of(tile));
}

}  // namespace fellwalk
