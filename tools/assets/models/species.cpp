// The stock plants that have a crown of lobes.
#include "tools/assets/models/barks.hpp"
#include "tools/assets/models/crowned_tree.hpp"
#include "tools/assets/models/makers.hpp"

namespace fellwalk::modelling {

// A Scots pine: plates of needles on a bare trunk, which turns orange higher up.
Model make_pine() {
    Plant pine = grow_crowned_tree({
        .seed = 2,
        .trunk = {.height_m = 15.5F, .radius_m = 0.26F, .flare = 0.35F, .taper = 0.65F, .wander_m = 0.25F},
        .first_fork_m = 6,
        .fork_cosine = 0.35F,
        .branch_girth = 0.022F,
        .crown = {.base_m = 6.4F, .top_m = 16, .radius_m = 4, .widest = 0.35F, .lobes = 18, .lobe_m = {1.35F, 0.6F}},
        .card_m = {0.95F, 0.82F},
        .lie_flat = 0.25F,
        .tufts = {.shaded = paint(36, 58, 44),
                  .lit = paint(112, 136, 88),
                  .twig = paint(70, 54, 40),
                  .clump_m = 0.2F,
                  .spacing = 1,
                  .layers = 1.35F,
                  .leaves = 17,
                  .fan_rad = 1.5F,
                  .leaf_m = {0.115F, 0.011F}},
        .bark = furrowed_bark({paint(164, 128, 100), paint(84, 64, 52), paint(164, 148, 128), 13, 3.2F}),
        .bark_repeat_m = 3.2F,
    });
    pine.bark_tint = [](vec3 at) {
        return glm::mix(vec3(0.45F, 0.58F, 0.72F), vec3(1, 0.92F, 0.8F), ramp(1.0F, 9.0F, at.y));
    };
    return plant_model(pine);
}

Model make_oak() {
    return plant_model(grow_crowned_tree({
        .seed = 3,
        .trunk = {.height_m = 11.5F, .radius_m = 0.44F, .flare = 0.45F, .taper = 1, .wander_m = 0.5F},
        .first_fork_m = 2.4F,
        .fork_cosine = 0.68F,
        .crown = {.base_m = 2.6F, .top_m = 13, .radius_m = 6, .widest = 0.35F, .lobes = 20, .lobe_m = {1.9F, 1.45F}},
        .card_m = {1.3F, 1.12F},
        .tufts = {.shaded = paint(44, 68, 38),
                  .lit = paint(124, 146, 72),
                  .twig = paint(54, 46, 36),
                  .clump_m = 0.31F,
                  .leaf_m = {0.14F, 0.075F},
                  .lobes = 4},
        .bark = furrowed_bark({paint(118, 106, 90), paint(54, 46, 38), paint(116, 128, 98), 19, 2.4F}),
    }));
}

// A silver birch, whose shoots hang.
Model make_birch() {
    Plant birch = grow_crowned_tree({
        .seed = 4,
        .trunk = {.height_m = 13.2F, .radius_m = 0.17F, .flare = 0.45F, .taper = 0.85F, .wander_m = 0.4F},
        .first_fork_m = 2.6F,
        .fork_cosine = 0.68F,
        .branch_girth = 0.013F,
        .crown = {.base_m = 3, .top_m = 14, .radius_m = 3.2F, .widest = 0.35F, .lobes = 21, .lobe_m = {0.9F, 1.1F}},
        .card_m = {1.05F, 0.68F},
        .unruliness = 0.3F,
        .lie_flat = 0,
        .tufts = {.shaded = paint(64, 92, 48),
                  .lit = paint(146, 164, 86),
                  .twig = paint(62, 50, 42),
                  .clump_m = 0.14F,
                  .stretch = 2.2F,
                  .spacing = 0.95F,
                  .layers = 1.15F,
                  .leaves = 2,
                  .leaf_m = {0.085F, 0.052F}},
        .bark = birch_bark,
    });
    // Only the trunk is white, and not at its rough foot.
    birch.bark_tint = [](vec3 at) {
        return vec3(mix(0.35F, 0.9F, ramp(0.0F, 1.2F, at.y) * ramp(1.4F, 0.4F, std::hypot(at.x, at.z))));
    };
    return plant_model(birch);
}

Model make_bush() {
    return plant_model(grow_crowned_tree({
        .seed = 5,
        .trunk = {.height_m = 1, .radius_m = 0.04F, .flare = 0},
        .first_fork_m = -0.3F,
        .fork_cosine = 0.85F,
        .branch_girth = 0.015F,
        .crown =
            {.base_m = -0.35F, .top_m = 1.55F, .radius_m = 1.2F, .widest = 0.15F, .lobes = 7, .lobe_m = {0.55F, 0.45F}},
        .card_m = {0.54F, 0.47F},
        .tufts = {.shaded = paint(44, 68, 40),
                  .lit = paint(122, 144, 76),
                  .twig = paint(60, 50, 38),
                  .clump_m = 0.14F,
                  .leaf_m = {0.07F, 0.034F}},
        .bark = [](vec3) { return paint(92, 78, 62); },
        .triangles = {220, 72, 32},
        .wood = {{{{{3, 1}}}, {{{3, 1}}}}},
    }));
}

}  // namespace fellwalk::modelling
