// Painters of the sprites on foliage cards.
#pragma once

#include "tools/assets/models/atlas.hpp"

namespace fellwalk::modelling {

// Tufts of leaves or needles, on twigs that fan out from the card's stalk.
struct Tufts {
    vec3 shaded, lit, twig;
    float radius_m;     // Of a tuft.
    float stretch = 1;  // Along the card, for shoots that hang.
    float spacing = 1;  // Between tufts, in radii.
    int leaves;         // In a tuft.
    vec2 leaf_m;        // Length and width.
    int lobes = 0;      // Along each side of a leaf.
};

void paint_tufts(Sprite& sprite, const Tufts& tufts, Random& random);

// Fir boughs that fan out from the card's stalk.
void paint_boughs(Sprite& sprite, int boughs, Random& random);

}  // namespace fellwalk::modelling
