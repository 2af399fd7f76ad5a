// Weathered, fractured bedrock. A canvas cell is 16 mm.
// Overlapping slabs of all sizes make the facets, where Voronoi cells would look like paving.
#include <glm/geometric.hpp>

#include <algorithm>

#include "tools/assets/materials.hpp"
#include "tools/assets/noise.hpp"
#include "tools/assets/relief.hpp"
#include "tools/assets/stone.hpp"

namespace fellwalk {
namespace {

// Rock parts along its bedding and along one set of joints across it. Both avoid the tile's axes.
constexpr float bedding_rad = 0.46F;
constexpr float joint_rad = 1.8F;

float fracture_angle_rad(Random& random) {
    const float set_rad = random.chance(0.7F) ? bedding_rad : joint_rad;
    return set_rad + random.between(-0.3F, 0.3F);
}

void draw_slabs(Canvas& canvas, Random& random, int count, float min_radius, float max_radius, float sinking) {
    const Field ground = canvas.height;
    const Colour cool = srgb(125, 124, 122);
    const Colour warm = srgb(130, 124, 116);
    for (int i = 0; i < count; ++i) {
        const glm::vec2 centre = random.point(canvas_size);
        const float radius = random.fragment_size(min_radius, max_radius);
        const float thickness = radius * random.between(0.27F, 0.38F);
        const Colour mineral = glm::mix(cool, warm, random.unit());
        draw_stone(canvas, random,
                   {.centre = centre,
                    .radius = radius,
                    .aspect = random.between(0.45F, 0.85F),
                    .angle_rad = fracture_angle_rad(random),
                    .base = ground.nearest(centre) - sinking * thickness,
                    .thickness = thickness,
                    .tilt = 0.42F,
                    .sides = 5,
                    .colour = mineral * random.between(0.9F, 1.1F)});
    }
}

// A crack runs in straight reaches with kinks between them, and closes toward both ends.
void draw_crack(Field& openings, Random& random, float length) {
    glm::vec2 position = random.point(canvas_size);
    const float course_rad = fracture_angle_rad(random);
    glm::vec2 heading = unit_vector(course_rad);
    float gape = 1;
    for (int step = 0; step < int(length); ++step) {
        if (random.chance(0.08F)) {
            heading = unit_vector(course_rad + random.between(-0.55F, 0.55F));
            gape = random.between(0.5F, 1.3F);
        }
        position += heading;
        const float t = float(step) / length;
        const float opening = 4 * t * (1 - t) * gape * (0.5F + length / 230);
        for_each_cell_near(position, opening + 0.5F, [&](int x, int y, glm::vec2 offset) {
            openings(x, y) = std::max(openings(x, y), opening + 0.5F - glm::length(offset));
        });
    }
}

void draw_cracks(Canvas& canvas, Random& random) {
    Field openings;
    for (int i = 0; i < 650; ++i) draw_crack(openings, random, random.fragment_size(22, 140));
    for (int i = 0; i < 34; ++i) draw_crack(openings, random, random.between(120, 260));
    for_each_cell([&](int x, int y) {
        canvas.height(x, y) -= 1.6F * openings(x, y);
        canvas.colour(x, y) /= 1 + 0.5F * openings(x, y);
    });
}

// Frays the straight edges, then adds pitting and the banding of the beds.
Canvas weather(const Canvas& fresh, Random& random) {
    const Field fray_x = fractal_noise(random, {.cells = 24, .octaves = 4, .gain = 0.6F});
    const Field fray_y = fractal_noise(random, {.cells = 24, .octaves = 4, .gain = 0.6F});
    const Field pits = fractal_noise(random, {.cells = 52, .octaves = 4, .gain = 0.8F});
    const Field stains = fractal_noise(random, {.cells = 16, .octaves = 6, .gain = 1.05F});
    const Field bands = fractal_noise(random, {.cells = 6, .octaves = 3, .gain = 0.8F, .stretch = 5});
    Canvas worn;
    for_each_cell([&](int x, int y) {
        const glm::vec2 p = glm::vec2(x, y) + 1.1F * glm::vec2(fray_x(x, y), fray_y(x, y));
        // Only a whole-number matrix keeps the tiling; this one turns by the bedding angle, atan(1/2).
        // The height shifts the bands, so they break at every step.
        const float height = fresh.height.nearest(p);
        const float band = bands.nearest({2 * p.x + p.y, 2 * p.y - p.x + 3 * height});
        worn.height(x, y) = height + 0.5F * pits(x, y) + 0.22F * band;
        worn.colour(x, y) = fresh.colour.nearest(p) * std::exp(0.15F * stains(x, y) + 0.05F * band);
    });
    return worn;
}

void grow_lichen(Canvas& canvas, Random& random) {
    const Colour map_lichen = srgb(146, 150, 102);
    const Colour pale_crust = srgb(172, 172, 162);
    const Colour dark_crust = srgb(72, 70, 66);
    for (int colony = 0; colony < 260; ++colony) {
        const glm::vec2 centre = random.point(canvas_size);
        const float kind = random.unit();
        const Colour colour = kind < 0.3F ? map_lichen : (kind < 0.62F ? pale_crust : dark_crust);
        const float spread = random.between(8, 30);
        for (int spot = 0; spot < int(1.3F * spread); ++spot) {
            const float radius = random.fragment_size(1.1F, 5);
            for_each_cell_near(centre + random.offset(spread), radius, [&](int x, int y, glm::vec2 offset) {
                if (glm::length(offset) > radius * random.between(0.6F, 1)) return;
                canvas.colour(x, y) = glm::mix(canvas.colour(x, y), colour, 0.65F);
            });
        }
    }
}

}  // namespace

Texture make_rock() {
    Random random(5);
    Canvas canvas;
    const Colour bedrock = srgb(124, 121, 116);
    for_each_cell([&](int x, int y) { canvas.colour(x, y) = bedrock; });
    draw_slabs(canvas, random, 520, 45, 100, 0);
    draw_slabs(canvas, random, 1000, 16, 40, 0.85F);
    draw_slabs(canvas, random, 2200, 5, 16, 0.85F);
    draw_cracks(canvas, random);
    canvas = weather(canvas, random);
    grow_lichen(canvas, random);
    bake_top_light(canvas, 0.65F, 0.45F);
    bake_occlusion(canvas, {.radius = 2, .strength = 0.8F});
    bake_occlusion(canvas, {.radius = 10, .strength = 0.7F});
    return finish_texture(canvas, srgb(124, 120, 115));
}

}  // namespace fellwalk
