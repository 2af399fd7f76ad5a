// A crag of jointed grey rock, seen from the front. A canvas cell is 8 mm, and 7 cm where it shapes a mountainside.
#include <array>

#include "tools/assets/materials/blur.hpp"
#include "tools/assets/materials/fracture.hpp"
#include "tools/assets/materials/noise.hpp"
#include "tools/assets/materials/recipes.hpp"

namespace fellwalk::materials {
namespace {

// One size of block. Each breaks up the faces of the size before.
struct Breakage {
    Joints joints;
    float tilt;   // Greatest slope of a face.
    float step;   // How far a block may stand out or back.
    float crack;  // Half the width of the widest joint.
    float tone;   // How much blocks differ in brightness.
};

constexpr std::array breakages{
    Breakage{{6, 5, -0.2F, 0.25F}, 0.55F, 14, 1.8F, 0.07F}, Breakage{{7, 17, -0.25F, 0.15F}, 0.48F, 9, 1.4F, 0.09F},
    Breakage{{27, 17, -0.2F, 0.35F}, 0.34F, 1.3F, 0.8F, 0.08F}, Breakage{{36, 76, -0.3F, 0.3F}, 0.3F, 0.6F, 0, 0.07F},
    Breakage{{120, 130, -0.3F, 0.8F}, 0.26F, 0.2F, 0, 0.07F}};

struct Crag {
    Field height;
    Field tone;
    Field cracks;  // From 0 to 1.
};

Crag break_rock(Random& random) {
    const Field warp_x = fractal_noise(random, {.cells = 12, .octaves = 5, .gain = 0.52F});
    const Field warp_y = fractal_noise(random, {.cells = 12, .octaves = 5, .gain = 0.52F});
    const Field shatter = fractal_noise(random, {.cells = 9, .octaves = 2});
    Crag crag;
    Field parent;
    for (const Breakage& breakage : breakages) {
        const Tiling<Block> blocks = fracture(random, breakage.joints);
        const bool large = breakage.joints.columns < 10;
        for_each_cell([&](int x, int y) {
            // Each larger block shows its own part of the pattern, so small joints end at large ones.
            const glm::vec2 warp = 1.0F * glm::vec2(warp_x(x, y), warp_y(x, y));
            const glm::vec2 at = glm::vec2(x, y) + warp + parent(x, y) * glm::vec2(410, 730);
            const Block& block = blocks.nearest(at);
            const float broken = large ? 1 : 0.2F + 0.95F * smooth_ramp(-1.3F, 1.0F, shatter.nearest(at));
            crag.height(x, y) += broken * (breakage.tilt * block.face + breakage.step * block.pick);
            crag.tone(x, y) += breakage.tone * std::sin(40 * block.pick);
            const float width = breakage.crack * broken * (2 * block.openness - 0.8F + 0.25F * warp_x(y, x));
            crag.cracks(x, y) = std::max(crag.cracks(x, y), ramp(0.0F, 1.2F, width - block.margin));
            if (large) parent(x, y) += block.pick;
        });
        // Small blocks come after the bevels, and break those up too.
        if (large) chisel(crag.height, {.top = 0.9F, .side = 1.0F, .underside = 1.8F});
    }
    return crag;
}

// Iron stains, dark streaks where water runs, and edges worn pale.
Canvas weather(const Crag& crag, Random& random) {
    const Field iron = fractal_noise(random, {.cells = 10, .octaves = 6, .gain = 0.75F});
    const Field streaks = fractal_noise(random, {.cells = 36, .octaves = 4, .gain = 0.7F, .stretch = 0.15F});
    const Field lumps = fractal_noise(random, {.cells = 24, .octaves = 5, .gain = 0.6F, .stretch = 1.6F});
    const Field surroundings = blur(crag.height, 4);
    const Colour cool = srgb(126, 126, 126);
    const Colour warm = srgb(136, 125, 111);
    Canvas canvas;
    for_each_cell([&](int x, int y) {
        const float wet = smooth_ramp(0.3F, 2.0F, streaks(x, y));
        const float worn = ramp(0.2F, 2.5F, crag.height(x, y) - surroundings(x, y));
        const float tone = crag.tone(x, y) + 0.09F * lumps(x, y) - 0.28F * wet + 0.2F * worn - 0.7F * crag.cracks(x, y);
        const float rust = smooth_ramp(-0.8F, 2.0F, iron(x, y) + 4 * crag.tone(x, y));
        canvas.colour(x, y) = glm::mix(cool, warm, rust) * std::exp(tone);
        canvas.height(x, y) = crag.height(x, y) + 0.3F * lumps(x, y) - 2.5F * crag.cracks(x, y);
        canvas.polish(x, y) = 0.3F * wet;
    });
    return canvas;
}

void grow_lichen(Canvas& canvas, Random& random, Colour colour) {
    const Field colonies = fractal_noise(random, {.cells = 13, .octaves = 2});
    const Field spots = fractal_noise(random, {.cells = 70, .octaves = 3, .gain = 0.75F});
    for_each_cell([&](int x, int y) {
        canvas.stain(x, y, colour, 0.55F * smooth_ramp(1.7F, 2.1F, spots(x, y) + 0.65F * colonies(x, y)));
    });
}

}  // namespace

Painting paint_rock() {
    Random random(3);
    Canvas canvas = weather(break_rock(random), random);
    fray(canvas, random, 0.55F);
    grow_lichen(canvas, random, srgb(160, 160, 150));
    grow_lichen(canvas, random, srgb(128, 132, 98));
    grow_lichen(canvas, random, srgb(88, 88, 84));
    add_grain(canvas, random, {.height = 0.13F, .tone = 0.13F});
    darken_hollows(canvas, {.radius = 2, .strength = 0.8F});
    darken_hollows(canvas, {.radius = 12, .strength = 0.7F});
    return {std::move(canvas), {.relief = 0.9F, .roughness = 0.85F, .blotch_radius = 48}};
}

}  // namespace fellwalk::materials
