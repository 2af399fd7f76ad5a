#include "tools/assets/relief.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

#include "tools/assets/blur.hpp"

namespace fellwalk {

// Unsharp masking of the depth buffer (Luft, Colditz and Deussen, 2006).
void bake_occlusion(Canvas& canvas, const OcclusionSettings& settings) {
    const Field surroundings = blur(canvas.height, settings.radius);
    const float scale = settings.strength / float(settings.radius);
    for_each_cell([&](int x, int y) {
        // Crests brighten only a little: nothing sees more than the whole sky.
        const float depth = std::max((surroundings(x, y) - canvas.height(x, y)) * scale, -0.12F);
        canvas.colour(x, y) /= 1.0F + depth * settings.absorption;
    });
}

void bake_top_light(Canvas& canvas, float strength, float lean) {
    const glm::vec3 light = glm::normalize(glm::vec3(-0.4F * lean, -0.9F * lean, 1));
    const Field& height = canvas.height;
    for_each_cell([&](int x, int y) {
        const glm::vec3 normal(height(x - 1, y) - height(x + 1, y), height(x, y - 1) - height(x, y + 1), 2);
        canvas.colour(x, y) *= glm::mix(1.0F, std::max(glm::dot(glm::normalize(normal), light), 0.0F), strength);
    });
}

}  // namespace fellwalk
