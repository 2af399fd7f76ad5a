// Green turf and dry heath: a sward and tufts, with what grows among them. A canvas cell is about 2.5 mm.
#include <glm/geometric.hpp>

#include "tools/assets/materials/noise.hpp"
#include "tools/assets/materials/plants.hpp"
#include "tools/assets/materials/recipes.hpp"

namespace fellwalk::materials {
namespace {

struct Turf {
    Colour thatch;
    Colour fresh;
    Colour tired;
    Colour straw;
    float straw_share;
    float half_width;
    int tufts;
    float largest_tuft;
};

// Smooth fields that make neighbouring plants alike.
struct Meadow {
    Turf turf;
    Field vigour;
    Field dryness;
    Field comb;  // The way that wind and snow have laid the blades.
};

// Bends, widens and colours a blade that has its place and length.
void grow_blade(Canvas& canvas, Random& random, const Turf& turf, float dryness, Stalk blade) {
    const bool dead = random.chance(turf.straw_share * (1 + 0.6F * dryness));
    const float age = ramp(0.0F, 1.0F, 0.2F * dryness + random.between(0.15F, 0.75F));
    const Colour colour = (dead ? turf.straw : glm::mix(turf.fresh, turf.tired, age)) * random.between(0.65F, 1.35F);
    blade.half_width = turf.half_width * random.between(0.65F, dead ? 0.9F : 1.35F);
    blade.bend = random.between(-0.45F, 0.45F);
    blade.root_colour = 0.6F * colour;
    blade.tip_colour = 1.15F * glm::mix(colour, turf.straw, 0.1F);
    blade.polish = dead ? 0 : 0.25F;
    draw_stalk(canvas, blade);
}

void grow_sward(Canvas& canvas, Random& random, const Meadow& meadow) {
    for (int i = 0; i < 42000; ++i) {
        const glm::vec2 root = random.point(canvas_size);
        const float vigour = std::max(1 + 0.22F * meadow.vigour.nearest(root), 0.3F);
        grow_blade(canvas, random, meadow.turf, meadow.dryness.nearest(root) + 0.4F,
                   {.root = root,
                    .angle_rad = meadow.comb.nearest(root) * 1.5F + random.between(-2.4F, 2.4F),
                    .length = random.between(10, 30),
                    .rise = vigour * random.between(3, 15)});
    }
}

void grow_tufts(Canvas& canvas, Random& random, const Meadow& meadow) {
    for (int tuft = 0; tuft < meadow.turf.tufts; ++tuft) {
        const glm::vec2 centre = random.point(canvas_size);
        const float size = random.fragment_size(0.4F, 1) * meadow.turf.largest_tuft;
        const float dryness = meadow.dryness.nearest(centre) + random.between(-1.5F, 1);
        const glm::vec2 lean = 0.5F * unit_vector(meadow.comb.nearest(centre) * 1.5F);
        for (int i = 0; i < int(size * size / (16 * meadow.turf.half_width)); ++i) {
            const glm::vec2 spread = random.offset(1);
            const glm::vec2 heading = 0.9F * spread + lean + random.offset(1.1F);
            grow_blade(canvas, random, meadow.turf, dryness,
                       {.root = centre + 0.6F * size * spread,
                        .angle_rad = std::atan2(heading.y, heading.x),
                        .length = size * random.between(0.45F, 1.15F),
                        .base = 0.3F * size * (1 - glm::length(spread)),
                        .rise = size * random.between(0.2F, 0.5F)});
        }
    }
}

Canvas grow_turf(Random& random, const Turf& turf) {
    const Meadow meadow{turf, fractal_noise(random, {.cells = 14, .octaves = 2}),
                        fractal_noise(random, {.cells = 14, .octaves = 3, .gain = 0.8F}),
                        fractal_noise(random, {.cells = 10})};
    Canvas canvas;
    for_each_cell([&](int x, int y) { canvas.colour(x, y) = turf.thatch * random.between(0.5F, 1.3F); });
    grow_sward(canvas, random, meadow);
    grow_tufts(canvas, random, meadow);
    return canvas;
}

void grow_clover(Canvas& canvas, Random& random) {
    const Colour green = srgb(92, 114, 68);
    for (int patch = 0; patch < 70; ++patch) {
        const glm::vec2 centre = random.point(canvas_size);
        const float radius = random.between(18, 48);
        for (int leaf = 0; leaf < int(0.5F * radius); ++leaf) {
            draw_rosette(canvas, random, 3,
                         {.centre = centre + random.offset(radius),
                          .angle_rad = random.angle_rad(),
                          .half_length = random.between(2.8F, 4.2F),
                          .aspect = 0.85F,
                          .base = random.between(13, 22),
                          .colour = green * random.between(0.75F, 1.2F)});
        }
    }
}

// Few and tiny: a bright cluster would mark every repeat.
void grow_flowers(Canvas& canvas, Random& random) {
    for (int i = 0; i < 36; ++i) {
        const glm::vec2 centre = random.point(canvas_size);
        const Colour colour = random.chance(0.55F) ? srgb(190, 172, 70) : srgb(184, 186, 172);
        draw_rosette(canvas, random, 5,
                     {.centre = centre, .half_length = 1.5F, .aspect = 0.9F, .base = 26, .colour = colour});
    }
}

// Cushions of short dark sprigs, the highest of which are in flower.
void grow_heather(Canvas& canvas, Random& random) {
    const Colour foliage = srgb(94, 96, 60);
    const Colour bloom = srgb(146, 114, 120);
    const Colour spent = srgb(128, 96, 70);
    const Field patches = fractal_noise(random, {.cells = 17, .octaves = 3, .gain = 0.8F});
    for (int plant = 0; plant < 7000; ++plant) {
        const glm::vec2 centre = random.point(canvas_size);
        const float vigour = patches.nearest(centre) + random.between(-1.2F, -0.2F);
        if (vigour < 0) continue;
        const Colour flowers = glm::mix(spent, bloom, random.unit());
        for (int sprig = 0; sprig < 16; ++sprig) {
            const glm::vec2 spread = random.offset(12);
            const Colour tip = random.chance(0.45F) ? flowers : foliage;
            draw_stalk(canvas, {.root = centre + spread,
                                .angle_rad = std::atan2(spread.y, spread.x) + random.between(-0.8F, 0.8F),
                                .length = random.between(3, 8),
                                .half_width = 1.4F,
                                .taper = 0.3F,
                                .base = 19 + 1.5F * vigour + random.between(0, 6),
                                .rise = 4,
                                .root_colour = 0.7F * foliage,
                                .tip_colour = tip * random.between(0.8F, 1.5F)});
        }
    }
}

Painting finish_turf(Canvas canvas) {
    darken_hollows(canvas, {.radius = 2, .strength = 0.42F, .absorption = {1, 0.92F, 1}});
    darken_hollows(canvas, {.radius = 14, .strength = 0.9F, .absorption = {1, 0.92F, 1}});
    return {std::move(canvas), {.relief = 0.15F, .swell = 0.45F}};
}

}  // namespace

Painting paint_grass() {
    Random random(1);
    Canvas canvas = grow_turf(random, {.thatch = srgb(72, 66, 44),
                                       .fresh = srgb(80, 106, 58),
                                       .tired = srgb(120, 132, 68),
                                       .straw = srgb(164, 152, 110),
                                       .straw_share = 0.1F,
                                       .half_width = 1.25F,
                                       .tufts = 1300,
                                       .largest_tuft = 50});
    grow_clover(canvas, random);
    grow_flowers(canvas, random);
    return finish_turf(std::move(canvas));
}

Painting paint_heath() {
    Random random(8);
    Canvas canvas = grow_turf(random, {.thatch = srgb(84, 70, 50),
                                       .fresh = srgb(104, 114, 64),
                                       .tired = srgb(156, 132, 78),
                                       .straw = srgb(180, 162, 114),
                                       .straw_share = 0.3F,
                                       .half_width = 0.95F,
                                       .tufts = 700,
                                       .largest_tuft = 62});
    grow_heather(canvas, random);
    return finish_turf(std::move(canvas));
}

}  // namespace fellwalk::materials
