#include "world/sources/ground_cover.hpp"

#include "world/base/maths.hpp"
#include "world/sources/fractal_field.hpp"

namespace fellwalk {
namespace {

constexpr double patch_m = 250;

// Each layer covers in a few steps only. The eye sees a smooth blend once the steps are filtered, and so few
// distinct weights pack into a fraction of the bytes.
constexpr int cover_steps = 4;

int in_steps(float cover) {
    return int(std::lrint(cover * cover_steps));
}

// Snow lies on rock, rock on earth, and earth on grass. Rounding the running totals keeps the sum exact.
Rgba layered(int earth, int rock, int snow) {
    const int below_snow = 255 * (cover_steps - snow) / cover_steps;
    const int below_rock = below_snow * (cover_steps - rock) / cover_steps;
    const int grass = below_rock * (cover_steps - earth) / cover_steps;
    return {uint8_t(grass), uint8_t(below_rock - grass), uint8_t(below_snow - below_rock), uint8_t(255 - below_snow)};
}

}  // namespace

Splat paint_ground_cover(TileKey key, const Heights& around, const WorldShape& shape, const Climate& climate) {
    const double cell_m = shape.cell_m(key.level);
    const FractalField patches{derive_seed(climate.seed, 100), level_for(patch_m, shape.spacing_m), 0.7F, 0.68F};
    const Grid<float> noise = patches.sample(key.level, key.samples());
    // Patches smaller than a cell would only be speckle.
    const auto noise_gain = float(1 - ramp(patch_m / 8, patch_m, cell_m));
    // Wide cells average out the steepest ground. This restores it, so that cliffs stay rock from afar.
    const double steepening = 1 + 0.6 * std::sqrt(ramp(4.0, 500.0, cell_m));
    const auto slope_unit = float(steepening * shape.range.step_m / (2 * cell_m));

    return Splat::from(key.samples(), [&](int x, int z) {
        const float east = float(around(x + 1, z) - around(x - 1, z)) * slope_unit;
        const float south = float(around(x, z + 1) - around(x, z - 1)) * slope_unit;
        const float slope = std::sqrt(east * east + south * south);
        const float patch = noise(x, z) * noise_gain;
        // 0 at the snow line and -1 where the grass begins. Slopes that face north keep their snow lower down.
        const float altitude = (float(shape.range.metres(around(x, z))) - climate.snow_line_m) / climate.bare_belt_m +
                               0.22F * patch + 0.35F * std::clamp(south, -1.0F, 1.0F);
        const float bareness = ramp(-1.3F, -0.1F, altitude);

        const float earth = ramp(0.85F, 1.5F, 0.9F * slope - 0.5F * patch + 1.2F * bareness);
        const float rock = ramp(0.82F, 1.12F, slope + 0.1F * patch + 0.55F * bareness);
        const float snow = ramp(-0.1F, 0.15F, altitude) * (1 - ramp(0.85F, 1.25F, slope - 0.12F * altitude));
        return layered(in_steps(earth), in_steps(rock), in_steps(snow));
    });
}

}  // namespace fellwalk
