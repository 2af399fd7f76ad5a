// Trodden soil, with crumbs, gravel washed into drifts and stones half buried. A canvas cell is 3 mm.
#include "tools/assets/materials/noise.hpp"
#include "tools/assets/materials/recipes.hpp"
#include "tools/assets/materials/stone.hpp"

namespace fellwalk::materials {
namespace {

struct Scatter {
    int attempts;
    float min_radius;
    float max_radius;
    float clumping;  // How closely the stones keep to the drifts; 0 spreads them evenly.
    float dust;      // At 1 they are clods of the soil itself.
};

Canvas lay_soil(Random& random, const Field& ground) {
    const Field dampness = fractal_noise(random, {.cells = 12, .octaves = 5, .gain = 0.8F});
    const Colour damp = srgb(106, 88, 68);
    const Colour dry = srgb(138, 120, 96);
    Canvas canvas{.height = ground};
    for_each_cell([&](int x, int y) {
        canvas.colour(x, y) = glm::mix(dry, damp, 0.5F + 0.15F * dampness(x, y) - 0.03F * ground(x, y));
    });
    return canvas;
}

Colour mineral_colour(Random& random, float radius) {
    const Colour mineral = glm::mix(srgb(142, 138, 130), srgb(150, 128, 102), random.unit());
    // Large stones keep near the soil's tone: one pale boulder would mark every repeat.
    const float variety = 1 - 0.7F * smooth_ramp(6.0F, 18.0F, radius);
    return mineral * std::exp(variety * random.between(-0.5F, 0.65F) - 0.15F);
}

void scatter_stones(Canvas& canvas, Random& random, const Field& ground, const Field& drifts, const Scatter& scatter) {
    for (int i = 0; i < scatter.attempts; ++i) {
        const glm::vec2 centre = random.point(canvas_size);
        if (!random.chance(0.4F + scatter.clumping * drifts.nearest(centre))) continue;
        const float radius = random.fragment_size(scatter.min_radius, scatter.max_radius);
        draw_stone(canvas, random,
                   {.centre = centre,
                    .radius = radius,
                    .aspect = random.between(0.55F, 1),
                    .angle_rad = random.angle_rad(),
                    .base = ground.nearest(centre) - radius * random.between(0, 0.25F),
                    .thickness = radius * random.between(0.4F, 0.7F),
                    .tilt = 0.4F,
                    .colour = glm::mix(mineral_colour(random, radius), canvas.colour.nearest(centre), scatter.dust),
                    .polish = 0.3F * (1 - scatter.dust)});
    }
}

}  // namespace

Painting paint_earth() {
    Random random(2);
    Field ground = fractal_noise(random, {.cells = 11, .octaves = 6, .gain = 0.54F});
    for_each_cell([&](int x, int y) { ground(x, y) *= 2.8F; });
    const Field drifts = fractal_noise(random, {.cells = 11, .octaves = 3, .gain = 0.7F});

    Canvas canvas = lay_soil(random, ground);
    scatter_stones(canvas, random, ground, drifts, {30000, 2, 8, -0.25F, 0.95F});
    scatter_stones(canvas, random, ground, drifts, {40000, 1.4F, 4, 0.25F, 0.3F});
    scatter_stones(canvas, random, ground, drifts, {6500, 4, 11, 0.3F, 0.25F});
    scatter_stones(canvas, random, ground, drifts, {420, 11, 27, 0.1F, 0.3F});
    add_grain(canvas, random, {.height = 0.25F, .tone = 0.1F});
    darken_hollows(canvas, {.radius = 2, .strength = 1.3F});
    darken_hollows(canvas, {.radius = 8, .strength = 1.2F});
    return {std::move(canvas), {.relief = 0.9F, .roughness = 0.95F}};
}

}  // namespace fellwalk::materials
