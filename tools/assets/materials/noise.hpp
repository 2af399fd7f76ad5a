// Fractal gradient noise that tiles on the canvas.
#pragma once

#include "tools/assets/materials/canvas.hpp"
#include "tools/assets/random.hpp"

namespace fellwalk::materials {

struct NoiseSettings {
    int cells = 8;  // Lattice cells across the tile in the first octave; the wavelength is about two cells.
    int octaves = 1;
    float gain = 0.5F;  // Amplitude of each octave relative to the one before.
    float stretch = 1;  // Features are this many times longer in x than in y.
};

// The mean is 0 and the standard deviation about 1, whatever the settings.
Field fractal_noise(Random& random, const NoiseSettings& settings);

struct Grain {
    float height = 0;  // Both are standard deviations.
    float tone = 0;    // As a share of the colour.
};

// Roughens everything on the canvas, so that no facet is perfectly flat or plain.
void add_grain(Canvas& canvas, Random& random, const Grain& grain);

// Shifts every cell by about `distance`, which chips straight edges.
void fray(Canvas& canvas, Random& random, float distance);

}  // namespace fellwalk::materials
