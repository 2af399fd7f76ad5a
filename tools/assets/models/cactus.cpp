// A saguaro: a ribbed column with arms that turn upward.
#include "tools/assets/models/barks.hpp"
#include "tools/assets/models/limbs.hpp"
#include "tools/assets/models/makers.hpp"

namespace fellwalk::modelling {
namespace {

// Ends a stem in a dome.
Limb capped(Limb stem) {
    const Knot last = stem.back();
    for (const float angle_rad : {0.55F, 1.05F}) {
        stem.push_back(
            {last.at + up * last.radius_m * 1.2F * std::sin(angle_rad), last.radius_m * std::cos(angle_rad)});
    }
    stem.push_back({last.at + up * last.radius_m * 1.2F, 0});
    return stem;
}

Limb arm(float angle_rad, float root_m, float top_m) {
    constexpr float bend_m = 0.45F, radius_m = 0.185F;
    const vec3 out = heading(angle_rad), elbow = up * (root_m + bend_m) + out * 0.3F;
    Limb limb{{up * root_m + out * 0.1F, radius_m * 0.6F}};
    for (int step = 0; step <= 4; ++step) {
        const float share = float(step) / 4, turn_rad = share * pi / 2;
        limb.push_back({elbow + (out * std::sin(turn_rad) - up * std::cos(turn_rad)) * bend_m,
                        radius_m * mix(0.72F, 1.0F, share)});
    }
    limb.push_back({up * top_m + out * (0.34F + bend_m), radius_m * 0.92F});
    return capped(limb);
}

}  // namespace

Model make_cactus() {
    const Limb column = capped({{-up * root_depth_m, 0.22F},
                                {up * 0.3F, 0.24F},
                                {{0.02F, 1.7F, 0}, 0.29F},
                                {{0.03F, 3.1F, 0.03F}, 0.27F},
                                {{0, 4.2F, 0.05F}, 0.22F}});
    const std::array stems{column, arm(0.2F, 1.55F, 3.2F), arm(3, 2.05F, 3.55F), arm(4.7F, 1.8F, 2.6F)};
    Model model{.textures = {paint_bark(cactus_skin, 128, 512)}};
    for (const LimbDetail detail : {LimbDetail{8, 8}, LimbDetail{6, 4}, LimbDetail{4, 3}}) {
        ModelPart part;
        for (const Limb& stem : stems) append_part(part, limb_mesh(stem, detail, {0, 1}, 3));
        for (ModelVertex& vertex : part.vertices) {
            // Old skin near the ground turns to cork, and the undersides of the arms are in shade.
            const vec3 age = glm::mix(vec3(0.85F, 0.55F, 0.5F), vec3(1), ramp(-0.2F, 1.4F, vertex.position[1]));
            vertex.colour = stored_colour({age * (0.9F + 0.25F * vertex.normal[1]), 1});
        }
        model.levels.push_back({part});
    }
    return model;
}

}  // namespace fellwalk::modelling
