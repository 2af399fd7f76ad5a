// A forest floor: moss, needles, fallen leaves and twigs on dark humus. A canvas cell is about 2.5 mm.
#include <array>

#include "tools/assets/materials/noise.hpp"
#include "tools/assets/materials/plants.hpp"
#include "tools/assets/materials/recipes.hpp"

namespace fellwalk::materials {
namespace {

struct Floor {
    Field height;
    Field moss;  // From 0 to 1.
};

Floor shape_floor(Random& random) {
    const Field patches = fractal_noise(random, {.cells = 11, .octaves = 4, .gain = 0.75F});
    Floor floor{.height = fractal_noise(random, {.cells = 12, .octaves = 3}), .moss = {}};
    for_each_cell([&](int x, int y) {
        floor.moss(x, y) = smooth_ramp(-0.2F, 1.4F, patches(x, y));
        floor.height(x, y) *= 3;
    });
    return floor;
}

void grow_moss(Canvas& canvas, Random& random, const Floor& floor) {
    const Colour deep = srgb(74, 76, 46);
    const Colour bright = srgb(114, 112, 64);
    for (int i = 0; i < 60000; ++i) {
        const glm::vec2 centre = random.point(canvas_size);
        const float moss = floor.moss.nearest(centre);
        if (!random.chance(moss)) continue;
        const float lift = random.unit();
        draw_rosette(canvas, random, 5,
                     {.centre = centre,
                      .angle_rad = random.angle_rad(),
                      .half_length = random.between(1.5F, 2.6F),
                      .aspect = 0.45F,
                      .base = floor.height.nearest(centre) + 3 + 5 * moss + 4 * lift,
                      .colour = glm::mix(deep, bright, lift * random.unit()),
                      .polish = 0});
    }
}

// The deeper they lie, the more they have rotted.
void drop_needles(Canvas& canvas, Random& random, const Floor& floor) {
    const Colour rotten = srgb(78, 66, 50);
    const Colour rusty = srgb(132, 104, 70);
    const Colour bleached = srgb(152, 132, 98);
    for (int i = 0; i < 36000; ++i) {
        const glm::vec2 root = random.point(canvas_size);
        const float freshness = squared(random.unit());
        const Colour colour = glm::mix(rotten, random.chance(0.3F) ? bleached : rusty, freshness);
        draw_stalk(canvas, {.root = root,
                            .angle_rad = random.angle_rad(),
                            .length = random.between(14, 32),
                            .half_width = 0.8F,
                            .taper = 0.2F,
                            .bend = random.between(-0.15F, 0.15F),
                            .base = floor.height.nearest(root) + 8 * freshness,
                            .rise = random.between(-1, 2),
                            .root_colour = 0.8F * colour,
                            .tip_colour = colour});
    }
}

void drop_leaves(Canvas& canvas, Random& random, const Floor& floor) {
    const Colour rotten = srgb(76, 62, 48);
    const std::array colours{srgb(136, 106, 70), srgb(118, 92, 64), srgb(148, 126, 84), srgb(124, 110, 86)};
    for (int i = 0; i < 1700; ++i) {
        const glm::vec2 centre = random.point(canvas_size);
        const float freshness = random.unit();
        const bool oak = random.chance(0.35F);
        draw_leaf(canvas, random,
                  {.centre = centre,
                   .angle_rad = random.angle_rad(),
                   .half_length = random.between(9, 17) * (oak ? 1.25F : 1),
                   .aspect = random.between(0.42F, 0.66F),
                   .lobes = oak ? 0.45F : 0.06F,
                   .base = floor.height.nearest(centre) + 2 + 8 * freshness,
                   .colour = glm::mix(rotten, colours[i % colours.size()], freshness)});
    }
}

void drop_twigs(Canvas& canvas, Random& random, const Floor& floor) {
    for (int i = 0; i < 150; ++i) {
        const glm::vec2 root = random.point(canvas_size);
        const float size = random.fragment_size(1, 2.8F);
        const Colour bark = glm::mix(srgb(74, 60, 48), srgb(126, 116, 100), random.unit());
        Stalk twig{.root = root,
                   .angle_rad = random.angle_rad(),
                   .half_width = 1.4F * size,
                   .taper = 0.15F,
                   .base = floor.height.nearest(root) + random.between(7, 11),
                   .root_colour = bark,
                   .tip_colour = 0.8F * bark};
        // A twig kinks at each node, where it may have kept a side shoot.
        for (int node = 0; node < 4; ++node) {
            twig.length = size * random.between(9, 22);
            twig.bend = random.between(-0.1F, 0.1F);
            draw_stalk(canvas, twig);
            twig.root = twig.point(1);
            twig.half_width *= 0.86F;
            const float kink_rad = random.between(-0.35F, 0.35F);
            Stalk shoot = twig;
            shoot.angle_rad -= std::copysign(0.7F, kink_rad);
            shoot.half_width *= 0.65F;
            if (random.chance(0.5F)) draw_stalk(canvas, shoot);
            twig.angle_rad += kink_rad;
        }
    }
}

}  // namespace

Painting paint_litter() {
    Random random(7);
    const Floor floor = shape_floor(random);
    Canvas canvas{.height = floor.height};
    const Colour humus = srgb(58, 48, 38);
    for_each_cell([&](int x, int y) { canvas.colour(x, y) = humus; });
    drop_needles(canvas, random, floor);
    grow_moss(canvas, random, floor);
    drop_leaves(canvas, random, floor);
    drop_twigs(canvas, random, floor);
    add_grain(canvas, random, {.height = 0.12F, .tone = 0.12F});
    darken_hollows(canvas, {.radius = 3, .strength = 0.9F});
    darken_hollows(canvas, {.radius = 10, .strength = 0.8F});
    return {std::move(canvas), {.relief = 0.4F, .swell = 0.4F, .blotch_radius = 40}};
}

}  // namespace fellwalk::materials
