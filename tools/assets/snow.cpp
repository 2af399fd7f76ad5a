// Wind-packed snow: low drifts, patches of ripples, scoured crust and grain. A canvas cell is 8 mm.
#include "tools/assets/materials.hpp"
#include "tools/assets/noise.hpp"
#include "tools/assets/relief.hpp"

namespace fellwalk {
namespace {

// A long windward slope and a short lee, repeating once per unit of phase.
float ripple(float phase) {
    constexpr float crest = 0.7F;
    const float t = glm::fract(phase);
    return glm::smoothstep(0.0F, 1.0F, t < crest ? t / crest : (1 - t) / (1 - crest));
}

Field sculpt(Random& random) {
    const Field drifts = fractal_noise(random, {.cells = 14, .octaves = 3, .gain = 0.45F});
    const Field meander = fractal_noise(random, {.cells = 11, .octaves = 4, .gain = 0.45F, .stretch = 2});
    const Field exposure = fractal_noise(random, {.cells = 13, .octaves = 2});
    const Field crust = fractal_noise(random, {.cells = 10, .octaves = 5, .gain = 0.5F, .stretch = 2});
    Field height;
    for_each_cell([&](int x, int y) {
        // Whole numbers of ripples along both axes keep the tiling. The crests lie across the wind.
        const float phase = float(13 * x + 33 * y) / canvas_size + 0.36F * meander(x, y);
        const float ripples = ripple(phase) * glm::smoothstep(-1.6F, 1.6F, exposure(x, y));
        // Wind strips old layers unevenly, which leaves shallow terraces.
        const float terraces = ripple(0.55F * crust(x, y)) * glm::smoothstep(-1.0F, 1.0F, -exposure(x, y));
        height(x, y) = 1.6F * drifts(x, y) + 1.7F * ripples + 0.8F * terraces;
    });
    return height;
}

}  // namespace

Texture make_snow() {
    Random random(4);
    Canvas canvas{.colour = {}, .height = sculpt(random)};
    const Field grain = fractal_noise(random, {.cells = 100, .octaves = 3, .gain = 0.8F});
    for_each_cell([&](int x, int y) {
        canvas.height(x, y) += 0.13F * grain(x, y);
        canvas.colour(x, y) = Colour(random.between(0.94F, 1.06F));
    });
    const Colour ice_absorption(1, 0.85F, 0.6F);  // Ice absorbs red first, so hollows are blue.
    bake_top_light(canvas, 0.45F, 0.35F);
    bake_occlusion(canvas, {.radius = 5, .strength = 0.55F, .absorption = ice_absorption});
    bake_occlusion(canvas, {.radius = 20, .strength = 0.35F, .absorption = ice_absorption});
    return finish_texture(canvas, srgb(228, 232, 238));
}

}  // namespace fellwalk
