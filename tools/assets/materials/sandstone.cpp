// A cliff of desert sandstone, seen from the front: hard beds stand out from soft ones. A canvas cell is 8 mm.
#include "tools/assets/materials/fracture.hpp"
#include "tools/assets/materials/noise.hpp"
#include "tools/assets/materials/recipes.hpp"

namespace fellwalk::materials {
namespace {

struct Bed {
    float top;
    float thickness;
    float hardness;   // From 0 to 1.
    float cross_dip;  // The slope of the thin layers inside it, which were the lee of a dune.
    float shift;      // Gives it joints of its own.
    Colour colour;
};

// The bed of each canvas row.
std::vector<Bed> lay_beds(Random& random) {
    const Colour red = srgb(160, 108, 82);
    const Colour buff = srgb(200, 162, 126);
    std::vector<Bed> rows;
    for (bool hard = true; rows.size() < canvas_size; hard = !hard) {
        const size_t left = canvas_size - rows.size();
        const size_t thickness = std::min(size_t(hard ? random.between(18, 90) : random.between(9, 36)), left);
        const Bed bed{.top = float(rows.size()),
                      .thickness = float(thickness),
                      .hardness = hard ? random.between(0.5F, 1) : random.between(0, 0.35F),
                      .cross_dip = hard ? random.between(-0.25F, 0.25F) : 0,
                      .shift = random.between(0, canvas_size),
                      .colour = glm::mix(red, buff, random.between(0, 0.75F) + (hard ? 0.15F : 0))};
        rows.insert(rows.end(), thickness, bed);
    }
    return rows;
}

Canvas carve_beds(Random& random) {
    const std::vector<Bed> beds = lay_beds(random);
    const Field sag = fractal_noise(random, {.cells = 4, .octaves = 6, .gain = 0.5F, .stretch = 2});
    const Field wear = fractal_noise(random, {.cells = 7, .octaves = 5, .gain = 0.5F});
    const Field layers = fractal_noise(random, {.cells = 4, .octaves = 3, .gain = 0.8F, .stretch = 22});
    const Tiling<Block> buttresses = fracture(random, {.columns = 7, .rows = 3, .disorder = 0.1F});
    const Tiling<Block> blocks = fracture(random, {.columns = 8, .rows = 5, .disorder = 0.1F});
    const Tiling<Block> flakes = fracture(random, {.columns = 18, .rows = 46, .disorder = 0.08F});
    Canvas canvas;
    Field flaking;
    for_each_cell([&](int x, int y) {
        const glm::vec2 at(float(x) + 1.5F * wear(x, y), glm::mod(float(y) + 6 * sag(x, y), float(canvas_size)));
        const Bed& bed = beds[int(at.y) % canvas_size];
        const glm::vec2 in_bed = at + bed.shift;
        const Block& buttress = buttresses.nearest(at);
        const Block& block = blocks.nearest(in_bed);
        const Block& flake = flakes.nearest(in_bed);
        // A sine stands in for a steady dip, which would not tile.
        const float dune = 80 * std::sin(in_bed.x * 4 * std::numbers::pi_v<float> / canvas_size);
        const float layer = layers.nearest(in_bed + glm::vec2(0, bed.cross_dip * dune));
        const float edge = std::min(at.y - bed.top, bed.top + bed.thickness - at.y);
        const float rounding = squared(1 - ramp(0.0F, 14.0F, std::min(edge, block.margin + 12 * block.openness)));
        const float standing = bed.hardness * (20 + 5 * wear.nearest(in_bed) + 4.5F * block.pick - 7 * rounding);
        canvas.height(x, y) = standing + 0.16F * buttress.face + 1.5F * buttress.pick + 0.2F * block.face;
        flaking(x, y) = (1.35F - bed.hardness) * (1.1F * flake.pick + 0.3F * flake.face + 0.6F * layer);
        canvas.colour(x, y) = bed.colour * std::exp(0.085F * layer + 0.06F * block.pick + 0.04F * flake.pick);
    });
    chisel(canvas.height, {.top = 1.0F, .side = 1.3F, .underside = 2.2F});
    for_each_cell([&](int x, int y) { canvas.height(x, y) += flaking(x, y); });
    return canvas;
}

// Desert varnish, which trickles down the face.
void varnish(Canvas& canvas, Random& random) {
    const Field streaks = fractal_noise(random, {.cells = 40, .octaves = 4, .gain = 0.7F, .stretch = 0.15F});
    const Field patches = fractal_noise(random, {.cells = 9, .octaves = 5, .gain = 0.7F});
    const Colour dark = srgb(112, 80, 66);
    for_each_cell([&](int x, int y) {
        const float share = 0.4F * smooth_ramp(0.0F, 2.4F, streaks(x, y) + 0.7F * patches(x, y));
        canvas.stain(x, y, dark, share);
        canvas.polish(x, y) = 0.7F * share;
    });
}

}  // namespace

Painting paint_sandstone() {
    Random random(9);
    Canvas canvas = carve_beds(random);
    fray(canvas, random, 0.6F);
    varnish(canvas, random);
    add_grain(canvas, random, {.height = 0.17F, .tone = 0.1F});
    const Colour bounce(0.85F, 1, 1.05F);
    darken_hollows(canvas, {.radius = 2, .strength = 0.9F, .absorption = bounce});
    darken_hollows(canvas, {.radius = 14, .strength = 0.9F, .absorption = bounce});
    return {std::move(canvas), {.relief = 0.9F, .blotch_radius = 56}};
}

}  // namespace fellwalk::materials
