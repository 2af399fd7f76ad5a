// The four sides of a camera's view.
#pragma once

#include "renderer/frame.hpp"

namespace fellwalk {

class Frustum {
public:
    // `widening` scales the tangents of the view's angles.
    explicit Frustum(const Camera& camera, float widening = 1);

    // May say yes to a box that only comes near a corner, but never says no to one that shows.
    bool touches(const Box& box) const;
    bool touches(glm::vec3 low, glm::vec3 high) const;  // From the eye.

private:
    Camera camera_;
    std::array<glm::vec3, 4> inward_normals_{};  // The sides all pass through the eye.
};

}  // namespace fellwalk
