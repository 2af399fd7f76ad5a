// The difference between two versions of a tile. It holds only the rectangles that changed, and runs either way, so
// the same bytes update clients and undo edits.
#pragma once

#include "world/packing/packed_tile.hpp"
#include "world/tiles/tile_images.hpp"

namespace fellwalk {

struct ImagePatch {
    int image = 0;
    SampleRect pixels;   // Columns and rows of the image.
    PackedImage change;  // After minus before, wrapping.
};

struct TileVersion {
    Hash hash;
    StopErrors stop_errors{};
};

struct TilePatch {
    TileKey key;
    TileVersion before, after;
    std::vector<ImagePatch> images;
};

enum class Direction { forward, backward };

TilePatch make_patch(const Tile& before, const Tile& after);

// Fails unless the result has the hash that the patch promises.
Result<Tile> apply_patch(const Tile& tile, const TilePatch& patch, Direction direction = Direction::forward);

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, ImagePatch& patch) {
    SampleRect& rect = patch.pixels;
    return stream.integer(patch.image, 0, last_image) && stream.integer(rect.west, 0, tile_cells) &&
           stream.integer(rect.north, 0, tile_cells) && stream.integer(rect.east, rect.west, tile_cells) &&
           stream.integer(rect.south, rect.north, tile_cells) && serialize(stream, patch.change);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, TileVersion& version) {
    return serialize(stream, version.hash) && serialize(stream, version.stop_errors);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, TilePatch& patch) {
    return serialize(stream, patch.key) && serialize(stream, patch.before) && serialize(stream, patch.after) &&
           stream.list(patch.images, 1 + last_image);
}

}  // namespace fellwalk
