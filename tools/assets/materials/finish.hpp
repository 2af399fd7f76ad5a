// Turns a painted canvas into the two images of a material, which hide their repeat.
#pragma once

#include "tools/assets/materials/canvas.hpp"

namespace fellwalk::materials {

struct Finish {
    float relief = 1;  // Scales the slopes between neighbouring cells.
    float swell = 0;   // Adds the slopes of the blurred heights: of a tuft, rather than of its blades.
    float roughness = 0.9F;
    int blotch_radius = 28;  // In texels. Colour is evened out over about twice this distance.
};

struct Painting {
    Canvas canvas;
    Finish finish;
};

struct Occlusion {
    int radius = 4;                 // The size of the hollows that darken.
    float strength = 1;             // Per unit of depth over radius.
    Colour absorption = Colour(1);  // Light in a hollow has bounced, and takes the material's tint.
};

// Darkens what lies below its surroundings, from no direction. Call it at several radii.
void darken_hollows(Canvas& canvas, const Occlusion& occlusion);

// sRGB colour whose mean in linear light is `mean`, with heights in A that are spread evenly from 0 to 255.
Image colour_image(const Painting& painting, Rgba mean);

// With roughness in A.
Image normal_image(const Painting& painting);

}  // namespace fellwalk::materials
