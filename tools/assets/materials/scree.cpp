// Frost-shattered stones, heaped on gravel with deep gaps between them. A canvas cell is 3.5 mm.
#include <glm/geometric.hpp>

#include "tools/assets/materials/noise.hpp"
#include "tools/assets/materials/recipes.hpp"
#include "tools/assets/materials/stone.hpp"

namespace fellwalk::materials {
namespace {

struct Fall {
    int attempts;
    float min_radius;
    float max_radius;
    float ceiling;  // A stone that would rest higher than this rolls away.
};

// A stone rests on what lies under it, and presses a little way in.
float resting_height(const Field& height, glm::vec2 centre, float radius) {
    constexpr int feet = 8;
    float sum = 2 * height.nearest(centre);
    for (int foot = 0; foot < feet; ++foot)
        sum += height.nearest(centre + 0.55F * radius * unit_vector(0.8F * float(foot)));
    return sum / (feet + 2);
}

void drop_stones(Canvas& canvas, Random& random, const Fall& fall) {
    const Colour cool = srgb(134, 135, 136);
    const Colour warm = srgb(146, 137, 124);
    for (int i = 0; i < fall.attempts; ++i) {
        const glm::vec2 centre = random.point(canvas_size);
        const float radius = random.fragment_size(fall.min_radius, fall.max_radius);
        const float base = resting_height(canvas.height, centre, radius);
        if (base > fall.ceiling) continue;
        // Large stones keep near the mean: one pale boulder would mark every repeat.
        const float tone = std::exp(random.between(-0.45F, 0.45F) * (1 - 0.65F * ramp(12.0F, 45.0F, radius)));
        draw_stone(canvas, random,
                   {.centre = centre,
                    .radius = radius,
                    .aspect = random.between(0.5F, 0.95F),
                    .angle_rad = random.angle_rad(),
                    .base = base + 0.1F * radius,
                    .thickness = radius * random.between(0.3F, 0.55F),
                    .tilt = 0.4F,
                    .sides = int(random.between(5, 8)),
                    .colour = tone * glm::mix(cool, warm, squared(random.unit()))});
    }
}

void mottle(Canvas& canvas, Random& random) {
    const Field blots = fractal_noise(random, {.cells = 45, .octaves = 4, .gain = 0.8F});
    for_each_cell([&](int x, int y) {
        canvas.height(x, y) += 0.4F * blots(x, y);
        canvas.colour(x, y) *= std::exp(0.09F * blots(x, y));
    });
}

}  // namespace

Painting paint_scree() {
    Random random(6);
    Canvas canvas;
    const Colour grit = srgb(104, 96, 86);
    for_each_cell([&](int x, int y) { canvas.colour(x, y) = grit; });
    drop_stones(canvas, random, {30000, 2.5F, 7, 2});
    drop_stones(canvas, random, {130, 32, 58, 5});
    drop_stones(canvas, random, {1500, 17, 34, 7});
    drop_stones(canvas, random, {6000, 8, 18, 6});
    drop_stones(canvas, random, {9000, 3.5F, 8, 9});
    fray(canvas, random, 0.6F);
    mottle(canvas, random);
    add_grain(canvas, random, {.height = 0.12F, .tone = 0.09F});
    darken_hollows(canvas, {.radius = 3, .strength = 0.8F});
    darken_hollows(canvas, {.radius = 12, .strength = 1.7F, .absorption = {0.9F, 0.95F, 1}});
    return {std::move(canvas), {.relief = 0.8F, .blotch_radius = 36}};
}

}  // namespace fellwalk::materials
