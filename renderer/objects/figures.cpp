#include "renderer/objects/figures.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

#include "renderer/prepare/noise_images.hpp"

namespace fellwalk {
namespace {

// A joint, which faces along -z.
struct Joint {
    glm::mat4 frame;

    Joint moved(glm::vec3 by_m) const { return {glm::translate(frame, by_m)}; }
    // What hangs from it swings forward.
    Joint swung(float radians) const { return {glm::rotate(frame, radians, {1, 0, 0})}; }
    Limb limb(glm::vec3 middle_m, glm::vec3 half_m, glm::vec3 colour) const {
        return {glm::scale(moved(middle_m).frame, half_m), colour};
    }
};

}  // namespace

std::vector<Limb> pose_figure(const Figure& figure) {
    const glm::vec4 luck = luck_at(int(figure.outfit), 0, 1);
    const glm::vec3 coat = 0.48F + 0.34F * glm::cos(glm::two_pi<float>() * (luck.x + glm::vec3(0, 0.33F, 0.67F)));
    const glm::vec3 skin = glm::mix(glm::vec3(0.45F, 0.3F, 0.2F), glm::vec3(0.86F, 0.68F, 0.56F), luck.y);
    const glm::vec3 trousers = glm::mix(glm::vec3(0.2F, 0.24F, 0.32F), glm::vec3(0.38F, 0.32F, 0.24F), luck.z),
                    boots(0.22F, 0.16F, 0.12F);

    const float phase = glm::two_pi<float>() * figure.stride_turns, effort = std::sqrt(figure.pace);
    const Joint feet{glm::rotate(glm::mat4(1), -glm::radians(figure.heading_degrees), {0, 1, 0})};
    // A prone figure hinges at the neck, so that its head stays where its eye is.
    const Joint neck = feet.moved({0, 1.55F - 0.05F * effort * std::abs(std::sin(phase)), 0});
    const Joint body = neck.swung(figure.is_prone ? -1.2F : -0.16F * figure.pace);
    std::vector<Limb> limbs{neck.limb({0, 0.12F, 0}, {0.095F, 0.125F, 0.105F}, skin),
                            neck.limb({0, 0.2F, 0.015F}, {0.108F, 0.075F, 0.118F}, 0.7F * coat),
                            body.limb({0, -0.32F, 0}, {0.2F, 0.34F, 0.13F}, coat),
                            body.limb({0, -0.27F, 0.17F}, {0.16F, 0.24F, 0.1F}, 1.0F - 0.9F * coat)};
    for (const float side : {-1.0F, 1.0F}) {
        const float swing = side * effort * std::sin(phase), lift = effort * std::max(0.0F, side * std::cos(phase));
        const Joint hip = body.moved({0.095F * side, -0.62F, 0}).swung(0.7F * swing),
                    knee = hip.moved({0, -0.45F, 0}).swung(-1.2F * lift);
        const Joint shoulder = body.moved({0.245F * side, -0.08F, 0}).swung(-0.7F * swing),
                    elbow = shoulder.moved({0, -0.28F, 0}).swung(0.15F + figure.pace);
        limbs.insert(limbs.end(), {hip.limb({0, -0.21F, 0}, {0.09F, 0.29F, 0.095F}, trousers),
                                   knee.limb({0, -0.2F, 0}, {0.068F, 0.26F, 0.072F}, trousers),
                                   knee.limb({0, -0.43F, -0.04F}, {0.065F, 0.06F, 0.13F}, boots),
                                   shoulder.limb({0, -0.13F, 0}, {0.06F, 0.2F, 0.065F}, coat),
                                   elbow.limb({0, -0.11F, 0}, {0.05F, 0.16F, 0.052F}, coat),
                                   elbow.limb({0, -0.29F, 0}, {0.04F, 0.055F, 0.045F}, skin)});
    }
    return limbs;
}

}  // namespace fellwalk
