#include "renderer/objects/built_in_models.hpp"

#include <glm/glm.hpp>
#include <glm/gtc/constants.hpp>

#include <cmath>
#include <vector>

namespace fellwalk {
namespace {

// A solid of revolution. Each point of its profile is a radius and a height, from the bottom up.
std::shared_ptr<const Model> turn_on_lathe(const std::vector<glm::vec2>& profile, uint32_t sides, Rgba colour) {
    ModelPart part;
    for (uint32_t ring = 0; ring < profile.size(); ++ring) {
        const bool is_last = ring + 1 == profile.size();
        const glm::vec2 point = profile[ring],
                        along = glm::normalize(profile[is_last ? ring : ring + 1] - profile[ring > 0 ? ring - 1 : 0]);
        for (uint32_t side = 0; side < sides; ++side) {
            const float angle = glm::two_pi<float>() * (float(side) + 0.5F) / float(sides), x = std::cos(angle),
                        z = std::sin(angle);
            part.vertices.push_back(
                {{point.x * x, point.y, point.x * z}, {along.y * x, -along.x, along.y * z}, {}, colour});
            const uint32_t low = ring * sides + side, next = ring * sides + (side + 1) % sides;
            if (!is_last)
                part.indices.insert(part.indices.end(), {low, low + sides, next, next, low + sides, next + sides});
        }
    }
    return std::make_shared<const Model>(
        Model{{{std::move(part)}}, {Image(SampleRect::of_size(1, 1), {255, 255, 255, 255})}});
}

}  // namespace

std::shared_ptr<const Model> marker_model() {
    static const auto model = turn_on_lathe({{0.04, -0.3}, {0.04, 1.1}, {0.45, 1.6}, {0, 2.1}}, 4, {255, 40, 220, 255});
    return model;
}

std::shared_ptr<const Model> limb_model() {
    static const auto model =
        turn_on_lathe({{0, -1}, {0.7, -0.85}, {1, -0.4}, {1, 0.4}, {0.7, 0.85}, {0, 1}}, 8, {255, 255, 255, 255});
    return model;
}

}  // namespace fellwalk
