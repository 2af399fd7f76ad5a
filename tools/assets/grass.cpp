// Alpine turf: thatch, a short sward, tufts, straw, clover and flowers. A canvas cell is 4 mm.
#include <glm/geometric.hpp>

#include <algorithm>

#include "tools/assets/materials.hpp"
#include "tools/assets/noise.hpp"
#include "tools/assets/relief.hpp"

namespace fellwalk {
namespace {

// Smooth fields that make neighbouring plants alike.
struct Meadow {
    Field vigour;
    Field dryness;
    Field comb;  // The way that wind and snow have laid the blades.
};

struct Blade {
    glm::vec2 root;
    float angle_rad;
    float length;
    float tip_height;
    float half_width;
    Colour colour;
};

void draw_blade(Canvas& canvas, Random& random, const Blade& blade) {
    const glm::vec2 along = blade.length * unit_vector(blade.angle_rad);
    const glm::vec2 bend = glm::vec2(-along.y, along.x) * random.between(-0.4F, 0.4F);
    const int steps = int(blade.length * 1.3F) + 1;
    for (int step = 0; step <= steps; ++step) {
        const float t = float(step) / float(steps);
        // A blade rises steeply from its shaded root and arches over into the light.
        const float height = blade.tip_height * t * (2 - t);
        const Colour colour = blade.colour * (0.55F + 0.6F * t);
        for_each_cell_near(blade.root + (along + bend * t) * t, blade.half_width * (1 - 0.45F * t * t),
                           [&](int x, int y, glm::vec2) { canvas.paint(x, y, height, colour); });
    }
}

Colour blade_colour(Random& random, float dryness) {
    static const Colour lush = srgb(74, 112, 54);
    static const Colour yellowed = srgb(122, 140, 60);
    static const Colour straw = srgb(172, 160, 108);
    const float brightness = random.between(0.55F, 1.45F);
    if (random.chance(0.05F + 0.035F * dryness)) return straw * brightness;
    return brightness * glm::mix(lush, yellowed, std::clamp(0.16F * dryness + random.between(0.15F, 0.7F), 0.0F, 1.0F));
}

void draw_sward(Canvas& canvas, Random& random, const Meadow& meadow) {
    for (int i = 0; i < 70000; ++i) {
        const glm::vec2 root = random.point(canvas_size);
        const float vigour = std::max(1 + 0.2F * meadow.vigour.nearest(root), 0.3F);
        draw_blade(canvas, random,
                   {root, meadow.comb.nearest(root) * 1.5F + random.between(-2, 2), random.between(7, 19),
                    vigour * random.between(3, 12), 0.65F, blade_colour(random, meadow.dryness.nearest(root))});
    }
}

void draw_tufts(Canvas& canvas, Random& random, const Meadow& meadow) {
    for (int tuft = 0; tuft < 1900; ++tuft) {
        const glm::vec2 centre = random.point(canvas_size);
        const float size = random.fragment_size(14, 34) * (1 + 0.1F * meadow.vigour.nearest(centre));
        const float dryness = meadow.dryness.nearest(centre) + random.between(-1.4F, 1.4F);
        const glm::vec2 lean = 0.6F * unit_vector(meadow.comb.nearest(centre) * 1.5F);
        for (int i = 0; i < int(size * size / 14); ++i) {
            const glm::vec2 spread = random.offset(1);
            const glm::vec2 heading = spread + lean + random.offset(0.8F);
            draw_blade(
                canvas, random,
                {centre + 0.55F * size * spread, std::atan2(heading.y, heading.x), size * random.between(0.5F, 1.2F),
                 size * random.between(0.4F, 0.8F), random.between(0.6F, 0.95F), blade_colour(random, dryness)});
        }
    }
}

void draw_straw(Canvas& canvas, Random& random) {
    const Colour bleached = srgb(184, 172, 124);
    for (int i = 0; i < 1400; ++i) {
        draw_blade(canvas, random,
                   {random.point(canvas_size), random.angle_rad(), random.between(18, 44), random.between(8, 20), 0.55F,
                    bleached * random.between(0.6F, 1.1F)});
    }
}

// Round lobes about a stalk: three for a clover leaf, five for a flower.
void draw_rosette(Canvas& canvas, Random& random, glm::vec2 stalk, int lobes, float radius, float height,
                  Colour colour) {
    const float first_rad = random.angle_rad();
    for (int lobe = 0; lobe < lobes; ++lobe) {
        const float angle_rad = first_rad + 2 * std::numbers::pi_v<float> * float(lobe) / float(lobes);
        const Colour lit = colour * random.between(0.8F, 1.2F);
        for_each_cell_near(stalk + 1.15F * radius * unit_vector(angle_rad), radius,
                           [&](int x, int y, glm::vec2 offset) {
                               if (glm::length(offset) < radius) canvas.paint(x, y, height, lit);
                           });
    }
}

void draw_clover(Canvas& canvas, Random& random) {
    const Colour green = srgb(92, 126, 64);
    for (int patch = 0; patch < 110; ++patch) {
        const glm::vec2 centre = random.point(canvas_size);
        const float radius = random.between(12, 32);
        for (int leaf = 0; leaf < int(0.8F * radius); ++leaf) {
            const glm::vec2 stalk = centre + random.offset(radius);
            const glm::vec3 look{random.between(1.6F, 2.5F), random.between(9, 17), random.between(0.75F, 1.25F)};
            draw_rosette(canvas, random, stalk, 3, look.x, look.y, green * look.z);
        }
    }
}

// Few and tiny: a bright cluster would mark every repeat.
void draw_flowers(Canvas& canvas, Random& random) {
    for (int i = 0; i < 44; ++i) {
        const glm::vec2 stalk = random.point(canvas_size);
        const Colour colour = random.chance(0.55F) ? srgb(206, 186, 62) : srgb(200, 202, 188);
        draw_rosette(canvas, random, stalk, 5, 0.95F, canvas.height.nearest(stalk) + 5, colour);
    }
}

}  // namespace

Texture make_grass() {
    Random random(1);
    const Meadow meadow{fractal_noise(random, {.cells = 18, .octaves = 2}),
                        fractal_noise(random, {.cells = 18, .octaves = 3, .gain = 0.8F}),
                        fractal_noise(random, {.cells = 12})};
    Canvas canvas;
    const Colour thatch = srgb(70, 68, 42);
    for_each_cell([&](int x, int y) { canvas.colour(x, y) = thatch * random.between(0.5F, 1.3F); });
    draw_sward(canvas, random, meadow);
    draw_tufts(canvas, random, meadow);
    draw_straw(canvas, random);
    draw_clover(canvas, random);
    draw_flowers(canvas, random);
    bake_occlusion(canvas, {.radius = 3, .strength = 0.45F, .absorption = {1, 0.9F, 1}});
    bake_occlusion(canvas, {.radius = 12, .strength = 0.9F, .absorption = {1, 0.9F, 1}});
    return finish_texture(canvas, srgb(92, 116, 56));
}

}  // namespace fellwalk
