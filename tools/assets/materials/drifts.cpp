// Snow and sand, which the wind shapes alike. A canvas cell is 5 mm of snow, or 3 mm of sand.
#include "tools/assets/materials/noise.hpp"
#include "tools/assets/materials/recipes.hpp"
#include "tools/assets/materials/stone.hpp"

namespace fellwalk::materials {
namespace {

// From 0 to 1: a long windward slope and a short lee, which meet in a crest, once per unit of phase.
float ripple(float phase) {
    constexpr float crest = 0.64F;
    const float t = glm::fract(phase);
    const float rise = t < crest ? t / crest : (1 - t) / (1 - crest);
    return rise * rise * (2.4F - 1.4F * rise);
}

// Two trains of ripples take turns, so crests fork and end where they meet. Whole numbers of waves keep the tiling.
Field ripples(Random& random, glm::ivec2 waves, float wander) {
    const Field meander = fractal_noise(random, {.cells = 7, .octaves = 4, .gain = 0.33F});
    const Field turn = fractal_noise(random, {.cells = 7, .octaves = 2, .gain = 0.3F});
    Field height;
    for_each_cell([&](int x, int y) {
        const float phase = float(waves.x * x + waves.y * y) / canvas_size + wander * meander(x, y);
        const float other = phase + float(4 * y - 3 * x) / canvas_size;
        height(x, y) = mix(ripple(phase), ripple(other), smooth_ramp(-0.8F, 0.8F, turn(x, y)));
    });
    return height;
}

}  // namespace

Painting paint_snow() {
    Random random(4);
    const Field drifts = fractal_noise(random, {.cells = 7, .octaves = 5, .gain = 0.46F, .stretch = 1.5F});
    const Field exposure = fractal_noise(random, {.cells = 8, .octaves = 2});
    const Field crust = fractal_noise(random, {.cells = 7, .octaves = 5, .gain = 0.45F, .stretch = 1.6F});
    const Field waves = ripples(random, {13, 33}, 0.5F);
    Canvas canvas;
    for_each_cell([&](int x, int y) {
        // Wind strips old layers unevenly, which leaves shallow terraces with a glaze.
        const float scoured = smooth_ramp(-1.0F, 1.0F, exposure(x, y));
        const float layer = 0.9F * crust(x, y);
        const float terraces = std::floor(layer) + smooth_ramp(0.65F, 1.0F, glm::fract(layer));
        canvas.height(x, y) = 2.1F * drifts(x, y) + mix(1.2F * waves(x, y), 1.7F * terraces, scoured);
        canvas.colour(x, y) = Colour(1 - 0.025F * scoured);
        canvas.polish(x, y) = 0.3F * scoured;
    });
    add_grain(canvas, random, {.height = 0.13F, .tone = 0.022F});
    const Colour ice_absorption(1, 0.8F, 0.5F);  // Ice absorbs red first, so hollows are blue.
    darken_hollows(canvas, {.radius = 4, .strength = 0.35F, .absorption = ice_absorption});
    darken_hollows(canvas, {.radius = 18, .strength = 0.3F, .absorption = ice_absorption});
    return {std::move(canvas), {.relief = 0.85F, .roughness = 0.7F}};
}

Painting paint_sand() {
    Random random(5);
    const Field mounds = fractal_noise(random, {.cells = 8, .octaves = 4, .gain = 0.42F});
    const Field exposure = fractal_noise(random, {.cells = 9, .octaves = 2});
    const Field waves = ripples(random, {11, 31}, 0.33F);
    const Colour fine = srgb(198, 180, 144);
    const Colour coarse = srgb(186, 162, 124);
    Canvas canvas;
    for_each_cell([&](int x, int y) {
        const float wave = (waves(x, y) - 0.5F) * mix(0.6F, 1.0F, smooth_ramp(-1.8F, 1.0F, exposure(x, y)));
        canvas.height(x, y) = 1.5F * mounds(x, y) + 3.3F * wave;
        canvas.colour(x, y) = glm::mix(fine, coarse, 0.5F - 0.5F * wave);
    });
    for (int i = 0; i < 3000; ++i) {
        const glm::vec2 centre = random.point(canvas_size);
        if (random.chance(1.5F * waves.nearest(centre))) continue;  // Grit gathers in the troughs.
        const float radius = random.fragment_size(1.1F, 4);
        draw_stone(canvas, random,
                   {.centre = centre,
                    .radius = radius,
                    .aspect = 0.8F,
                    .angle_rad = random.angle_rad(),
                    .base = canvas.height.nearest(centre),
                    .thickness = 0.5F * radius,
                    .colour = srgb(176, 162, 140) * random.between(0.45F, 1.5F)});
    }
    add_grain(canvas, random, {.height = 0.08F, .tone = 0.08F});
    darken_hollows(canvas, {.radius = 3, .strength = 0.4F});
    return {std::move(canvas), {.roughness = 0.85F}};
}

}  // namespace fellwalk::materials
