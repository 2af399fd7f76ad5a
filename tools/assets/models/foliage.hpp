// Painters of the sprites on foliage cards.
#pragma once

#include "tools/assets/models/atlas.hpp"

namespace fellwalk::modelling {

// Clumps of tufts of leaves or needles, on twigs that spread from the card's stalk.
struct Tufts {
    vec3 shaded, lit, twig;
    float clump_m;         // Its radius.
    float stretch = 1;     // Of a clump along the card, for shoots that hang.
    float spacing = 0.9F;  // At 1, clumps just touch.
    float layers = 1.5F;   // Of leaves in a clump.
    int leaves = 3;        // In a tuft.
    float fan_rad = 1.5F;  // To each side.
    vec2 leaf_m;           // Length and width.
    int lobes = 0;         // Along each side of a leaf.
};

void paint_tufts(Sprite& sprite, const Tufts& tufts, Random& random);

// Up to three fir boughs that fan out from the card's stalk.
void paint_boughs(Sprite& sprite, int boughs, Random& random);

}  // namespace fellwalk::modelling
