// Stores a grainy texture in a quarter of the space, where the grain hides the loss.
#pragma once

#include "world/base/png.hpp"

namespace fellwalk::materials {

// A PNG of the 256 colours that fit best. An error in A counts `alpha_weight` times as much as one in R, G or B.
Bytes encode_with_palette(const Image& image, float alpha_weight);

}  // namespace fellwalk::materials
