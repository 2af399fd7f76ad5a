// Draws an angular stone: a tilted top, cut down by random sloping sides. It serves from gravel to slabs.
#pragma once

#include "tools/assets/materials/canvas.hpp"
#include "tools/assets/random.hpp"

namespace fellwalk::materials {

struct Stone {
    glm::vec2 centre{0};
    float radius = 1;     // Roughly, along the long axis.
    float aspect = 1;     // Width over length, at most 1.
    float angle_rad = 0;  // Of the long axis.
    float base = 0;       // Height of the outline.
    float thickness = 1;  // From the base to the middle of the top.
    float tilt = 0.3F;    // Greatest slope of the top.
    int sides = 7;
    Colour colour{1};
    float polish = 0.15F;
};

void draw_stone(Canvas& canvas, Random& random, const Stone& stone);

}  // namespace fellwalk::materials
