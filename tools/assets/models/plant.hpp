// A plant as wood and cards of foliage, and the shading that makes them one soft crown.
#pragma once

#include "tools/assets/models/atlas.hpp"
#include "tools/assets/models/limbs.hpp"

namespace fellwalk::modelling {

// A piece of foliage. Its axes run from its centre to its tip and to its side.
struct Card {
    vec3 centre, along, across;
    float arch = 0.2F, fold = 0.3F;  // How far its ends and its sides curl back, as shares of those axes.
    float shade = 1;

    vec3 facing() const { return glm::normalize(glm::cross(along, across)); }
};

// The finest cards have a vertex in the middle, and the others only a fold.
constexpr int triangles_per_card(int level) {
    return level == 0 ? 6 : 4;
}

struct Wood {
    Limb limb;
    std::array<LimbDetail, level_count> detail;
};

struct Plant {
    std::vector<Wood> wood;
    std::array<std::vector<Card>, level_count> cards;
    Image atlas;
    float bark_repeat_m = 4;
    std::function<vec3(vec3 at)> bark_tint = [](vec3) { return vec3(1); };
};

ModelPart wood_mesh(const Plant& plant, int level);

// One part a level.
Model plant_model(const Plant& plant);

}  // namespace fellwalk::modelling
