// How different two pictures look. Each is averaged over 2 x 2 pixels, since the eye does not resolve single ones,
// and the two are compared in Oklab (Ottosson, 2020), where equal distances look about equally different.
#pragma once

#include "world/base/png.hpp"

namespace fellwalk {

// About twice the least difference that can be seen side by side.
constexpr float visible_difference = 0.04F;

// Half the pictures' size each way. They must be the same size.
Grid<float> perceived_difference(const Image& one, const Image& other);

// The share of the picture that differs visibly.
double visible_percent(const Grid<float>& difference);

// `picture` in pale grey, with the differences in red.
Image difference_picture(const Image& picture, const Grid<float>& difference);

}  // namespace fellwalk
