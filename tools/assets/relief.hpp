// Bakes a canvas's heights into its colours. The game's sun moves, so this light has almost no direction.
#pragma once

#include "tools/assets/canvas.hpp"

namespace fellwalk {

struct OcclusionSettings {
    int radius = 4;                 // The size of the hollows that darken.
    float strength = 1;             // Per unit of depth over radius.
    Colour absorption = Colour(1);  // Light in a hollow has bounced, and takes the material's tint.
};

// Darkens what lies below its surroundings. Call it at several radii for contact shadows and broad hollows.
void bake_occlusion(Canvas& canvas, const OcclusionSettings& settings);

// Darkens steep faces by up to `strength`. `lean` tips the light off the vertical, so that facets differ in tone.
void bake_top_light(Canvas& canvas, float strength, float lean);

}  // namespace fellwalk
