#include "tools/assets/materials/stone.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace fellwalk::materials {
namespace {

// A plane over the stone's own coordinates, in which the outline is near the unit circle.
struct Facet {
    glm::vec2 slope;
    float height;
    float tone;
};

std::vector<Facet> cut_facets(Random& random, const Stone& stone) {
    std::vector<Facet> facets{{random.offset(stone.tilt) * stone.radius, stone.thickness, 1}};
    const float first_rad = random.angle_rad();
    const float step_rad = 2 * std::numbers::pi_v<float> / float(stone.sides);
    for (int side = 0; side < stone.sides; ++side) {
        const glm::vec2 outward = unit_vector(first_rad + step_rad * (float(side) + random.between(-0.3F, 0.3F)));
        const float steepness = stone.thickness * random.fragment_size(2, 9);
        const float reach = random.between(0.65F, 1);
        facets.push_back({-outward * steepness, steepness * reach, random.between(0.85F, 1.1F)});
        // A chip off the upper edge.
        const glm::vec2 chip = (outward + random.offset(0.6F)) * stone.thickness;
        facets.push_back({-chip, stone.thickness * random.between(1.1F, 1.7F), random.between(0.9F, 1.15F)});
    }
    return facets;
}

}  // namespace

void draw_stone(Canvas& canvas, Random& random, const Stone& stone) {
    const std::vector<Facet> facets = cut_facets(random, stone);
    const glm::vec2 along = unit_vector(stone.angle_rad) / stone.radius;
    const glm::vec2 across = glm::vec2(-along.y, along.x) / stone.aspect;
    // Corners reach beyond the radius.
    for_each_cell_near(stone.centre, 1.4F * stone.radius, [&](int x, int y, glm::vec2 offset) {
        const glm::vec2 local(glm::dot(offset, along), glm::dot(offset, across));
        float height = 2 * stone.thickness;
        float tone = 1;
        for (const Facet& facet : facets) {
            const float cut = facet.height + glm::dot(facet.slope, local);
            if (cut < 0) return;
            if (cut < height) tone = facet.tone;
            height = std::min(height, cut);
        }
        canvas.paint(x, y, stone.base + height, stone.colour * tone, stone.polish);
    });
}

}  // namespace fellwalk::materials
