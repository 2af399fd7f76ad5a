#include "tools/assets/models/limbs.hpp"

namespace fellwalk::modelling {
namespace {

// The knots that matter most to the outline, chosen one by one as Douglas and Peucker do.
Limb simplified(const Limb& limb, int segments) {
    constexpr float radius_weight = 4;  // The eye notices a change of girth sooner than a bend.
    const auto point = [&](size_t index) { return glm::vec4(limb[index].at, limb[index].radius_m * radius_weight); };
    std::vector<size_t> kept{0, limb.size() - 1};
    while (kept.size() < std::min(size_t(segments) + 1, limb.size())) {
        std::pair<float, size_t> worst{-1, 0};
        for (size_t span = 0; span + 1 < kept.size(); ++span) {
            const glm::vec4 chord = glm::normalize(point(kept[span + 1]) - point(kept[span]));
            for (size_t index = kept[span] + 1; index < kept[span + 1]; ++index) {
                const glm::vec4 offset = point(index) - point(kept[span]);
                worst = std::max(worst, {glm::length(offset - chord * glm::dot(chord, offset)), index});
            }
        }
        kept.insert(std::ranges::upper_bound(kept, worst.second), worst.second);
    }
    Limb result;
    for (const size_t index : kept) result.push_back(limb[index]);
    return result;
}

}  // namespace

Limb grow_trunk(const TrunkShape& shape, Random& random) {
    constexpr float step_m = 0.25F;
    const float seed = random.between(0, 100);
    Limb trunk;
    for (int step = 0; step <= int((shape.height_m + root_depth_m) / step_m); ++step) {
        const float y = float(step) * step_m - root_depth_m, share = ramp(0.0F, shape.height_m, y);
        const vec3 wander{noise({seed, y / 5, 0}), 0, noise({seed, y / 5, 7})};
        const float flare = 1 + shape.flare * std::exp(-std::max(y, -0.2F) / 0.45F);
        trunk.push_back({up * y + wander * shape.wander_m * smooth_ramp(0.0F, 4.0F, y),
                         shape.radius_m * std::pow(1 - share, shape.taper) * flare});
    }
    trunk.back().radius_m = 0;
    return trunk;
}

Limb grow_branch(const Knot& from, vec3 parent_direction, vec3 to, float girth, Random& random) {
    constexpr int steps = 12;
    const float length_m = glm::distance(from.at, to);
    const vec3 early = glm::mix(from.at, to, 0.25F) + parent_direction * length_m * 0.12F;
    const vec3 late = glm::mix(from.at, to, 0.75F) + (random_direction(random) - up * 0.6F) * length_m * 0.2F;
    const float radius_m = std::min(from.radius_m * 0.7F, (length_m + 0.6F) * girth);
    Limb branch;
    for (int step = 0; step <= steps; ++step) {
        const float t = float(step) / steps, s = 1 - t;
        const vec3 at = s * s * s * from.at + 3 * s * s * t * early + 3 * s * t * t * late + t * t * t * to;
        branch.push_back({at, radius_m * std::pow(s, 0.7F)});
    }
    return branch;
}

vec3 centre_at(const Limb& trunk, float height_m) {
    const Knot nearest = std::ranges::min(trunk, {}, [&](const Knot& knot) { return std::abs(knot.at.y - height_m); });
    return {nearest.at.x, height_m, nearest.at.z};
}

ModelPart limb_mesh(const Limb& limb, LimbDetail detail, vec2 u_range, float repeat_m) {
    ModelPart mesh;
    if (detail.sides == 0) return mesh;
    const Limb knots = simplified(limb, detail.segments);
    const auto sides = uint32_t(detail.sides);
    const float half_turn = pi / float(sides);
    const float girth = half_turn / std::sin(half_turn);  // A polygon looks thinner than the circle around it.
    vec3 side{1, 0.01F, 0.02F};
    float along_m = 0;
    for (size_t ring = 0; ring < knots.size(); ++ring) {
        const Knot &knot = knots[ring], &before = knots[ring - (ring > 0)],
                   &after = knots[ring + (ring + 1 < knots.size())];
        const vec3 axis = glm::normalize(after.at - before.at);
        const float narrowing = (before.radius_m - after.radius_m) / glm::distance(before.at, after.at);
        side = square_to(axis, side);
        along_m += glm::distance(before.at, knot.at);
        for (uint32_t corner = 0; corner < sides; ++corner) {
            const float turn = float(corner) / float(sides);
            // There and back, turning at a corner, or a face would get one column of the bark.
            const uint32_t back = sides / 2;
            const float across =
                corner <= back ? float(corner) / float(back) : float(sides - corner) / float(sides - back);
            const vec3 outward = side * std::cos(2 * pi * turn) + glm::cross(axis, side) * std::sin(2 * pi * turn);
            mesh.vertices.push_back({to_array(knot.at + outward * knot.radius_m * girth),
                                     to_array(glm::normalize(outward + axis * narrowing)),
                                     {mix(u_range.x, u_range.y, across), -along_m / repeat_m}});
            if (ring == 0) continue;
            const uint32_t here = uint32_t(ring) * sides + corner, next = here - corner + (corner + 1) % sides;
            mesh.indices.insert(mesh.indices.end(), {here - sides, next - sides, here});
            if (knot.radius_m > 0) mesh.indices.insert(mesh.indices.end(), {next - sides, next, here});
        }
    }
    return mesh;
}

}  // namespace fellwalk::modelling
