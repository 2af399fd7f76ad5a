// Stony mountain soil, with gravel washed into drifts and stones half buried. A canvas cell is 4 mm.
#include "tools/assets/materials.hpp"
#include "tools/assets/noise.hpp"
#include "tools/assets/relief.hpp"
#include "tools/assets/stone.hpp"

namespace fellwalk {
namespace {

struct Scatter {
    int attempts;
    float min_radius;
    float max_radius;
    float clumping;  // How closely the stones keep to the drifts; 0 spreads them evenly.
};

Canvas lay_soil(Random& random, const Field& ground) {
    const Field dampness = fractal_noise(random, {.cells = 14, .octaves = 5, .gain = 0.85F});
    const Colour damp = srgb(108, 92, 72);
    const Colour dry = srgb(140, 123, 98);
    Canvas canvas{.colour = {}, .height = ground};
    for_each_cell([&](int x, int y) { canvas.colour(x, y) = glm::mix(dry, damp, 0.5F + 0.17F * dampness(x, y)); });
    return canvas;
}

Colour stone_colour(Random& random, Colour soil, float radius) {
    static const Colour grey = srgb(146, 142, 134);
    static const Colour buff = srgb(152, 132, 104);
    const Colour mineral = glm::mix(grey, buff, random.unit());
    // Large stones keep near the soil's tone: one pale boulder would mark every repeat.
    const float variety = 1 - 0.75F * glm::smoothstep(6.0F, 16.0F, radius);
    const Colour clean = mineral * std::exp(variety * random.between(-0.4F, 0.65F) - 0.25F);
    return glm::mix(clean, soil, random.between(0.05F, 0.55F));  // Dust ties the stones to the ground.
}

void scatter_stones(Canvas& canvas, Random& random, const Field& ground, const Field& drifts, const Scatter& scatter) {
    for (int i = 0; i < scatter.attempts; ++i) {
        const glm::vec2 centre = random.point(canvas_size);
        if (!random.chance(0.5F + scatter.clumping * drifts.nearest(centre))) continue;
        const float radius = random.fragment_size(scatter.min_radius, scatter.max_radius);
        draw_stone(canvas, random,
                   {.centre = centre,
                    .radius = radius,
                    .aspect = random.between(0.55F, 1),
                    .angle_rad = random.angle_rad(),
                    .base = ground.nearest(centre) - radius * random.between(-0.05F, 0.25F),
                    .thickness = radius * random.between(0.45F, 0.8F),
                    .tilt = 0.45F,
                    .colour = stone_colour(random, canvas.colour.nearest(centre), radius)});
    }
}

// Over soil and stones alike, so that no facet is perfectly flat.
void roughen(Canvas& canvas, Random& random) {
    const Field crumbs = fractal_noise(random, {.cells = 110, .octaves = 3, .gain = 0.7F});
    for_each_cell([&](int x, int y) {
        canvas.height(x, y) += 0.4F * crumbs(x, y);
        canvas.colour(x, y) *= random.between(0.8F, 1.2F);
    });
}

}  // namespace

Texture make_earth() {
    Random random(2);
    Field ground = fractal_noise(random, {.cells = 16, .octaves = 5, .gain = 0.58F});
    for_each_cell([&](int x, int y) { ground(x, y) *= 2.4F; });
    const Field drifts = fractal_noise(random, {.cells = 13, .octaves = 3, .gain = 0.7F});

    Canvas canvas = lay_soil(random, ground);
    scatter_stones(canvas, random, ground, drifts, {70000, 1.3F, 4, 0.2F});
    scatter_stones(canvas, random, ground, drifts, {15000, 3.5F, 10, 0.25F});
    scatter_stones(canvas, random, ground, drifts, {1300, 9, 22, 0.1F});
    roughen(canvas, random);
    bake_top_light(canvas, 0.6F, 0.4F);
    bake_occlusion(canvas, {.radius = 2, .strength = 1.2F});
    bake_occlusion(canvas, {.radius = 8, .strength = 1.4F});
    return finish_texture(canvas, srgb(122, 106, 84));
}

}  // namespace fellwalk
