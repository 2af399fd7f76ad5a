// PNG files as data: the values that a file stores, with no gamma, colour profile or premultiplied alpha.
#pragma once

#include <array>

#include "world/base/bytes.hpp"
#include "world/base/grid.hpp"
#include "world/base/result.hpp"

namespace fellwalk {

using Rgba = std::array<uint8_t, 4>;
using Image = Grid<Rgba>;  // Indexed (column, row), from the top left.

enum class Alpha { kept, dropped };

Bytes encode_png(const Image& image, Alpha alpha = Alpha::kept);

// One byte a pixel, which names one of at most 256 colours.
Bytes encode_indexed_png(const Grid<uint8_t>& indices, std::span<const Rgba> palette);

// Any colour type and interlacing. A file without alpha reads as opaque, and 16-bit channels keep their high byte.
Result<Image> decode_png(ByteSpan file, int max_side);

// A 16-bit grey file.
Result<Grid<uint16_t>> decode_grey16_png(ByteSpan file, int max_side);

}  // namespace fellwalk
