#include "tools/assets/materials/fracture.hpp"

#include <glm/geometric.hpp>

namespace fellwalk::materials {
namespace {

struct Claim {
    float distance = canvas_size;
    float pick = 0;
    float face = 0;
};

struct Contest {
    Claim first;
    Claim second;
};

}  // namespace

// A Voronoi diagram in which each seed measures distance with its own six-sided ruler.
Tiling<Block> fracture(Random& random, const Joints& joints) {
    const glm::vec2 spacing = float(canvas_size) / glm::vec2(joints.columns, joints.rows);
    const float size = std::min(spacing.x, spacing.y);
    Tiling<Contest> contests;
    for_each_sample(SampleRect::of_size(joints.columns, joints.rows), [&](int column, int row) {
        const glm::vec2 seed = spacing * (glm::vec2(column, row) + random.point(1));
        const float dip_rad = joints.dip_rad + joints.disorder * random.between(-1, 1);
        const glm::vec2 along = unit_vector(dip_rad + random.between(-0.4F, 0.4F)) * size / spacing.x;
        const glm::vec2 across = unit_vector(dip_rad + std::numbers::pi_v<float> / 2) * size / spacing.y;
        const glm::vec2 corner = 0.7F * (along + (random.chance(0.5F) ? across : -across));
        const glm::vec2 tilt = random.offset(1);
        const float pick = random.between(-1, 1);
        for_each_cell_near(seed, 1.4F * std::max(spacing.x, spacing.y), [&](int x, int y, glm::vec2 offset) {
            const float distance = std::max({std::abs(glm::dot(offset, along)), std::abs(glm::dot(offset, across)),
                                             std::abs(glm::dot(offset, corner))});
            Contest& contest = contests(x, y);
            if (distance >= contest.second.distance) return;
            contest.second = {distance, pick, glm::dot(offset, tilt)};
            if (distance < contest.first.distance) std::swap(contest.first, contest.second);
        });
    });
    Tiling<Block> blocks;
    for_each_cell([&](int x, int y) {
        const auto& [first, second] = contests(x, y);
        blocks(x, y) = {.face = first.face,
                        .pick = first.pick,
                        .margin = (second.distance - first.distance) / 2,
                        .openness = glm::fract(17 * (first.pick + second.pick))};
    });
    return blocks;
}

// A chamfer distance transform. Each sweep runs on past the edge, so that the bevels wrap.
void chisel(Field& height, const Steepest& steepest) {
    constexpr int overlap = 64;
    for (const int step : {1, -1}) {
        const float vertical = step > 0 ? steepest.top : steepest.underside;
        const float diagonal = std::hypot(vertical, steepest.side);
        for_each_cell<canvas_size + overlap>([&](int column, int row) {
            const int x = column * step;
            const int y = row * step;
            height(x, y) = std::min({height(x, y), height(x - step, y) + steepest.side, height(x, y - step) + vertical,
                                     height(x - 1, y - step) + diagonal, height(x + 1, y - step) + diagonal});
        });
    }
}

}  // namespace fellwalk::materials
