// Turns a painted canvas into a texture that hides its repeat.
#pragma once

#include "tools/assets/canvas.hpp"

namespace fellwalk {

using Texture = Grid<Colour, texture_size>;

// Halves the canvas, removes variation at a few cycles per tile, and scales the colours to `mean`.
// The mean is taken in linear light, as the last mip-map of an sRGB texture takes it.
Texture finish_texture(const Canvas& canvas, Colour mean);

}  // namespace fellwalk
