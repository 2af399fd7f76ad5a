// The stock plants that have a crown of lobes.
#include "tools/assets/models/barks.hpp"
#include "tools/assets/models/crowned_tree.hpp"
#include "tools/assets/models/makers.hpp"

namespace fellwalk::modelling {

// A Scots pine: plates of needles on a bare trunk, which turns orange higher up.
Model make_pine() {
    Plant pine = grow_crowned_tree({
        .seed = 2,
        .trunk = {.height_m = 15.5F, .radius_m = 0.27F, .flare = 0.35F, .taper = 0.6F, .wander_m = 0.45F},
        .first_fork_m = 6,
        .fork_cosine = 0.35F,
        .crown = {.base_m = 6.6F, .top_m = 16, .radius_m = 4, .widest = 0.4F, .lobes = 17, .lobe_m = {1.45F, 0.7F}},
        .card_m = {0.9F, 0.78F},
        .lie_flat = 0.1F,
        .tufts = {.shaded = paint(42, 66, 48),
                  .lit = paint(108, 134, 88),
                  .twig = paint(84, 62, 44),
                  .radius_m = 0.13F,
                  .spacing = 1.05F,
                  .leaves = 60,
                  .leaf_m = {0.14F, 0.014F}},
        .bark = furrowed_bark({paint(172, 128, 96), paint(84, 60, 48), paint(170, 150, 126), 8, 2.6F}),
        .bark_repeat_m = 3.2F,
    });
    pine.bark_tint = [](float height_m) {
        return glm::mix(vec3(0.45F, 0.58F, 0.74F), vec3(1, 0.9F, 0.75F), ramp(1.0F, 8.0F, height_m));
    };
    return plant_model(pine);
}

Model make_oak() {
    return plant_model(grow_crowned_tree({
        .seed = 3,
        .trunk = {.height_m = 11.5F, .radius_m = 0.46F, .flare = 0.6F, .taper = 1.1F, .wander_m = 0.5F},
        .first_fork_m = 2.4F,
        .fork_cosine = 0.68F,
        .crown = {.base_m = 2.6F, .top_m = 13, .radius_m = 6, .widest = 0.35F, .lobes = 20, .lobe_m = {1.9F, 1.45F}},
        .card_m = {1.3F, 1.12F},
        .tufts = {.shaded = paint(50, 76, 36),
                  .lit = paint(118, 144, 64),
                  .twig = paint(60, 50, 38),
                  .radius_m = 0.21F,
                  .spacing = 1.15F,
                  .leaves = 15,
                  .leaf_m = {0.16F, 0.095F},
                  .lobes = 4},
        .bark = furrowed_bark({paint(122, 108, 90), paint(50, 42, 34), paint(120, 132, 98), 11, 1.8F}),
    }));
}

Model make_birch() {
    Plant birch = grow_crowned_tree({
        .seed = 4,
        .trunk = {.height_m = 13.2F, .radius_m = 0.18F, .flare = 0.45F, .taper = 0.85F, .wander_m = 0.4F},
        .first_fork_m = 3,
        .fork_cosine = 0.8F,
        .crown = {.base_m = 3.2F, .top_m = 14, .radius_m = 3.1F, .widest = 0.35F, .lobes = 19, .lobe_m = {0.95F, 1.3F}},
        .card_m = {1.05F, 0.66F},
        .hang = 0.75F,
        .lie_flat = 0.1F,
        .tufts = {.shaded = paint(74, 102, 44),
                  .lit = paint(146, 168, 78),
                  .twig = paint(66, 52, 42),
                  .radius_m = 0.12F,
                  .stretch = 2.4F,
                  .spacing = 1.1F,
                  .leaves = 22,
                  .leaf_m = {0.085F, 0.058F}},
        .bark = birch_bark,
    });
    birch.bark_tint = [](float height_m) { return vec3(mix(0.4F, 1.0F, ramp(0.0F, 1.2F, height_m))); };
    return plant_model(birch);
}

Model make_bush() {
    return plant_model(grow_crowned_tree({
        .seed = 5,
        .trunk = {.height_m = 1, .radius_m = 0.04F, .flare = 0},
        .first_fork_m = -0.3F,
        .fork_cosine = 0.85F,
        .crown =
            {.base_m = -0.2F, .top_m = 1.55F, .radius_m = 1.2F, .widest = 0.15F, .lobes = 7, .lobe_m = {0.55F, 0.45F}},
        .card_m = {0.52F, 0.45F},
        .tufts = {.shaded = paint(50, 76, 40),
                  .lit = paint(116, 142, 70),
                  .twig = paint(66, 54, 40),
                  .radius_m = 0.1F,
                  .spacing = 1.1F,
                  .leaves = 13,
                  .leaf_m = {0.075F, 0.04F}},
        .bark = [](vec3) { return paint(92, 78, 62); },
        .triangles = {220, 72, 28},
        .wood = {{{{{3, 1}}}, {{{3, 1}}}}},
    }));
}

}  // namespace fellwalk::modelling
