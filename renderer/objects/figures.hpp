// Poses a walking figure out of rounded limbs.
#pragma once

#include <vector>

#include "renderer/frame.hpp"

namespace fellwalk {

struct Limb {
    glm::mat4 to_feet;  // From limb_model's own axes to the world's, with the origin at the figure's feet.
    glm::vec3 colour;   // sRGB.
};

std::vector<Limb> pose_figure(const Figure& figure);

}  // namespace fellwalk
