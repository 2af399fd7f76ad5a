// Lossless packing of a stack of images in which few combinations of pixels occur, as in generated weights and cover.
// Each combination is a colour of one palette, and each sample's colour is guessed from its neighbours.
#pragma once

#include <optional>

#include "world/base/bytes.hpp"
#include "world/base/png.hpp"

namespace fellwalk {

// Every image covers the rectangle of the hints.
using ImageStack = std::vector<const Grid<Rgba>*>;

// Something that both sides know of each sample. Equal hints should tend to go with equal colours.
using Hints = Grid<uint8_t>;

// Nothing if there are too many colours.
std::optional<Bytes> pack_with_palette(const ImageStack& images, const Hints& hints);
std::optional<std::vector<Grid<Rgba>>> unpack_with_palette(ByteSpan packed, size_t image_count, const Hints& hints);

}  // namespace fellwalk
