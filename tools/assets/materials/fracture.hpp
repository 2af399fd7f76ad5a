// Breaks the canvas into angular blocks, as joints break rock.
#pragma once

#include "tools/assets/materials/canvas.hpp"
#include "tools/assets/random.hpp"

namespace fellwalk::materials {

struct Joints {
    int columns = 4;  // Blocks across the canvas, and down it.
    int rows = 4;
    float dip_rad = 0;      // Of the main joints, from the horizontal.
    float disorder = 0.3F;  // How far each block may be turned from that, in radians.
};

// What a cell knows of the block that it lies in.
struct Block {
    float face = 0;      // Height of the block's tilted face, for slopes of up to 1.
    float pick = 0;      // From -1 to 1, the same all over the block.
    float margin = 0;    // About the distance to the next block.
    float openness = 0;  // From 0 to 1, the same all along the joint with that block.
};

Tiling<Block> fracture(Random& random, const Joints& joints);

// The steepest slopes that rock keeps, by the way that they face.
struct Steepest {
    float top = 1;
    float side = 1;
    float underside = 1;
};

// Cuts back every step that is steeper, which leaves bevels as wide as the step was high.
void chisel(Field& height, const Steepest& steepest);

}  // namespace fellwalk::materials
