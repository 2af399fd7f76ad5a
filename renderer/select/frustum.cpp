#include "renderer/select/frustum.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/matrix_access.hpp>

namespace fellwalk {

Frustum::Frustum(const Camera& camera, float widening) : camera_(camera) {
    const glm::mat4 to_clip = camera.eye_to_clip();
    const glm::vec3 across = glm::row(to_clip, 0), up = glm::row(to_clip, 1), depth = glm::row(to_clip, 3) * widening;
    inward_normals_ = {depth + across, depth - across, depth + up, depth - up};
}

bool Frustum::touches(const Box& box) const {
    return touches(camera_.offset_of({box.area.west_m, box.low_m, box.area.north_m}),
                   camera_.offset_of({box.area.east_m, box.high_m, box.area.south_m}));
}

bool Frustum::touches(glm::vec3 low, glm::vec3 high) const {
    return std::ranges::all_of(inward_normals_, [&](glm::vec3 normal) {
        const glm::vec3 innermost = glm::max(normal * low, normal * high);
        return innermost.x + innermost.y + innermost.z >= 0;
    });
}

}  // namespace fellwalk
