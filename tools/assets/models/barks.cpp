#include "tools/assets/models/barks.hpp"

namespace fellwalk::modelling {
namespace {

vec3 grain(vec3 at_m, float across, float along) {
    return at_m * vec3(across, along, along);
}

}  // namespace

BarkPainter furrowed_bark(const Furrows& furrows) {
    return [=](vec3 at_m) {
        const vec3 ragged{0.012F * noise(grain(at_m, 14, 12), 2), 0, 0};
        const Cell plate = cell_at(grain(at_m + ragged, furrows.across, furrows.along));
        const float fibres = noise(grain(at_m, 45, 11), 2, 0.7F);
        const float lichen = smooth_ramp(0.1F, 0.9F, noise(grain(at_m, 3, 1.5F), 5, 0.75F));
        const vec3 surface = glm::mix(furrows.ridge, furrows.lichen, lichen * 0.6F) *
                             (1 + 0.3F * fibres + 0.2F * plate.shade + 0.25F * plate.offset.x);
        return glm::mix(furrows.furrow, surface, ramp(-0.03F, 0.26F, plate.to_edge + 0.06F * fibres));
    };
}

vec3 birch_bark(vec3 at_m) {
    const vec3 paper =
        glm::mix(paint(226, 222, 208), paint(188, 180, 164), ramp(-0.4F, 0.9F, noise(grain(at_m, 2, 7), 3)));
    const float pores = smooth_ramp(0.45F, 0.7F, noise(grain(at_m, 5, 42)));
    const float scars = smooth_ramp(0.42F, 0.6F, noise(grain(at_m, 2.2F, 4.5F), 4, 0.6F));
    return glm::mix(paper, paint(48, 44, 40), std::max(pores * 0.7F, scars));
}

vec3 cactus_skin(vec3 at_m) {
    constexpr float ribs = 7, spines_round_ring = 48;
    const float off_crest = std::abs(2 * glm::fract(at_m.x * ribs) - 1);
    const float off_spine =
        glm::fract(std::atan2(at_m.y, at_m.z) / (2 * pi) * spines_round_ring + std::floor(at_m.x * ribs) * 0.37F);
    const vec3 crest =
        glm::mix(paint(108, 132, 84), paint(132, 138, 90), ramp(-0.5F, 1.0F, noise(grain(at_m, 3, 2), 3)));
    const vec3 flesh = glm::mix(crest, paint(52, 76, 52), smooth_ramp(0.15F, 1.1F, off_crest));
    return glm::mix(paint(196, 186, 150), flesh,
                    smooth_ramp(0.1F, 0.3F, glm::length(vec2(off_crest, off_spine - 0.5F))));
}

}  // namespace fellwalk::modelling
