#include "tools/assets/materials/plants.hpp"

#include <glm/geometric.hpp>

namespace fellwalk::materials {

glm::vec2 Stalk::point(float t) const {
    const glm::vec2 along = length * unit_vector(angle_rad);
    return root + t * (along + t * bend * glm::vec2(-along.y, along.x));
}

void draw_stalk(Canvas& canvas, const Stalk& stalk) {
    const int steps = int(stalk.length * 1.4F) + 1;
    for (int step = 0; step <= steps; ++step) {
        const float t = float(step) / float(steps);
        const float radius = std::max(stalk.half_width * (1 - stalk.taper * t * t), 0.6F);
        const float height = stalk.base + stalk.rise * t * (2 - t);
        const Colour colour = glm::mix(stalk.root_colour, stalk.tip_colour, t);
        for_each_cell_near(stalk.point(t), radius, [&](int x, int y, glm::vec2 offset) {
            const float inside = radius * radius - glm::dot(offset, offset);
            if (inside > 0) canvas.paint(x, y, height + std::sqrt(inside), colour, stalk.polish);
        });
    }
}

void draw_leaf(Canvas& canvas, Random& random, const Leaf& leaf) {
    const glm::vec2 along = unit_vector(leaf.angle_rad) / leaf.half_length;
    const glm::vec2 across(-along.y, along.x);
    const glm::vec2 tilt = random.offset(0.3F);
    const float fold = random.between(-0.25F, 0.6F);
    const float curve = random.between(-0.25F, 0.25F);
    const float fading = random.between(-0.25F, 0.25F);
    for_each_cell_near(leaf.centre, leaf.half_length, [&](int x, int y, glm::vec2 offset) {
        const float u = glm::dot(offset, along);
        const float v = std::abs(glm::dot(offset, across) + curve * (u * u - 0.5F));
        const float vein = 2 * std::abs(glm::fract(2.2F * (u - 0.7F * v)) - 0.5F);
        const float outline = leaf.aspect * (1 - u * u) * (1 - 0.3F * u) * (1 - leaf.lobes * vein * vein);
        if (std::abs(u) > 1 || v > outline) return;
        const float height = glm::dot(tilt, offset) + leaf.half_length * (fold * v - 0.12F * u * u + 0.03F * vein);
        const float midrib = 1 - ramp(0.3F, 1.0F, v * leaf.half_length);
        const float tone = 1 + fading * u + 0.3F * midrib - 0.12F * vein;
        canvas.paint(x, y, leaf.base + height, leaf.colour * tone, leaf.polish);
    });
}

void draw_rosette(Canvas& canvas, Random& random, int count, const Leaf& leaf) {
    for (int i = 0; i < count; ++i) {
        Leaf copy = leaf;
        copy.angle_rad += 2 * std::numbers::pi_v<float> * (float(i) + random.between(-0.15F, 0.15F)) / float(count);
        copy.centre += 0.9F * leaf.half_length * unit_vector(copy.angle_rad);
        copy.colour *= random.between(0.85F, 1.15F);
        draw_leaf(canvas, random, copy);
    }
}

}  // namespace fellwalk::materials
