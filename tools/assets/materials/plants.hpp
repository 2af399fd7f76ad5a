// Draws the parts of plants, living or fallen.
#pragma once

#include "tools/assets/materials/canvas.hpp"
#include "tools/assets/random.hpp"

namespace fellwalk::materials {

// A blade of grass, a needle or a twig: a curve with a round back.
struct Stalk {
    glm::vec2 root{0};
    float angle_rad = 0;
    float length = 1;
    float half_width = 1;
    float taper = 0.6F;  // The share of its width that is gone at the tip.
    float bend = 0;      // How far the tip swings aside, in lengths.
    float base = 0;      // Height of the root.
    float rise = 0;      // From there to the tip. It arches over.
    Colour root_colour{1};
    Colour tip_colour{1};
    float polish = 0;

    // From the root at 0 to the tip at 1.
    glm::vec2 point(float t) const;
};

void draw_stalk(Canvas& canvas, const Stalk& stalk);

struct Leaf {
    glm::vec2 centre{0};
    float angle_rad = 0;
    float half_length = 1;
    float aspect = 0.6F;  // Width over length.
    float lobes = 0;      // From 0 for a beech's plain edge to about 0.4 for an oak's.
    float base = 0;
    Colour colour{1};
    float polish = 0.25F;
};

// Tilted and folded along its midrib, at random.
void draw_leaf(Canvas& canvas, Random& random, const Leaf& leaf);

// Copies of `leaf` about its centre: three for clover, five for a flower.
void draw_rosette(Canvas& canvas, Random& random, int count, const Leaf& leaf);

}  // namespace fellwalk::materials
