#include "tools/assets/stone.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace fellwalk {
namespace {

// A plane over the stone's own coordinates, in which the outline is near the unit circle.
struct Facet {
    glm::vec2 slope;
    float height;
};

std::vector<Facet> cut_facets(Random& random, const Stone& stone) {
    std::vector<Facet> facets{{random.offset(stone.tilt) * stone.radius, stone.thickness}};
    const float first_rad = random.angle_rad();
    const float step_rad = 2 * std::numbers::pi_v<float> / float(stone.sides);
    for (int side = 0; side < stone.sides; ++side) {
        const glm::vec2 outward = unit_vector(first_rad + step_rad * (float(side) + random.between(-0.3F, 0.3F)));
        const float steepness = stone.thickness * random.fragment_size(1.3F, 8);
        facets.push_back({-outward * steepness, steepness * random.between(0.7F, 1)});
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
        for (const Facet& facet : facets) {
            height = std::min(height, facet.height + glm::dot(facet.slope, local));
            if (height < 0) return;
        }
        canvas.paint(x, y, stone.base + height, stone.colour);
    });
}

}  // namespace fellwalk
