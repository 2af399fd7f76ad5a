// A Norway spruce: a spire of boughs that droop more the lower they grow.
#include "tools/assets/models/barks.hpp"
#include "tools/assets/models/foliage.hpp"
#include "tools/assets/models/makers.hpp"
#include "tools/assets/models/plant.hpp"

namespace fellwalk::modelling {
namespace {

constexpr float height_m = 17, lowest_bough_m = 2.1F, spread_m = 3.7F;

// Fewer boughs must be wider and hang more steeply to fill the same outline.
struct Boughs {
    int count;
    float width;  // As a share of length.
    float droop_rad;
    float arch;
    float disorder;  // In heading, roll and length.
    int painted;     // On each card.
};

constexpr std::array<Boughs, level_count> boughs_at{
    {{170, 0.58F, 0, 0.08F, 0.4F, 1}, {78, 0.78F, 0.14F, -0.1F, 0.25F, 2}, {20, 0.95F, 0.5F, -0.1F, 0.05F, 3}}};

std::vector<Card> grow_boughs(const Limb& trunk, const Boughs& boughs, Random& random) {
    const auto stray = [&] { return random.between(-boughs.disorder, boughs.disorder); };
    std::vector<Card> cards;
    for (int bough = 0; bough < boughs.count; ++bough) {
        // Small boughs near the top need to be closer together.
        const float down = std::pow((float(bough) + 0.5F) / float(boughs.count), 1.3F);
        const float reach_m = mix(0.3F, spread_m, std::pow(down, 0.8F)) * (0.94F + stray() * 0.45F) *
                              mix(1.0F, 0.85F, ramp(0.85F, 1.0F, down));
        const float natural_rad = mix(0.05F, 0.46F, std::sqrt(down)) + stray() * 0.35F;
        const float droop_rad = natural_rad + boughs.droop_rad * mix(1.9F, 0.6F, down);
        const vec3 out = heading(float(bough) * golden_angle_rad + stray());
        const vec3 along = (out - up * std::tan(droop_rad)) * reach_m / 2.0F;
        const vec3 side = glm::normalize(glm::cross(up, out) + up * stray());
        const float middle_m = mix(height_m - 0.9F, lowest_bough_m, down);
        cards.push_back({centre_at(trunk, middle_m) + out * reach_m / 2.0F, along,
                         side * glm::length(along) * boughs.width * mix(1.25F, 1.0F, down), boughs.arch, 0.7F,
                         random.between(0.8F, 1)});
    }
    // The leading shoot.
    for (const float angle_rad : {0.0F, pi / 2}) {
        cards.push_back({centre_at(trunk, height_m - 0.9F), up * 0.9F, heading(angle_rad) * 0.3F, 0, 0});
    }
    return cards;
}

}  // namespace

Model make_spruce() {
    Random random(1);
    const Limb trunk =
        grow_trunk({.height_m = height_m - 0.5F, .radius_m = 0.26F, .taper = 1, .wander_m = 0.08F}, random);
    Plant plant{.wood = {{trunk, {{{8, 6}, {5, 3}, {3, 2}}}}}, .bark_repeat_m = 3};
    // The stubs of boughs that died in the shade.
    for (int stub = 0; stub < 7; ++stub) {
        const vec3 root = centre_at(trunk, 1.2F + 0.2F * float(stub));
        const vec3 way = (heading(float(stub) * golden_angle_rad) - up * 0.25F) * random.between(0.7F, 1.4F);
        plant.wood.push_back({grow_branch({root, 0.04F}, up, root + way, 0.015F, random), {{{3, 2}}}});
    }

    std::vector<Sprite> sprites;
    for (int level = 0; level < level_count; ++level) {
        const Boughs& boughs = boughs_at[level];
        plant.cards[level] = grow_boughs(trunk, boughs, random);
        paint_boughs(sprites.emplace_back(level, vec2(1, boughs.width) * (1.3F + boughs.droop_rad)), boughs.painted,
                     random);
    }
    plant.atlas =
        paint_atlas(furrowed_bark({paint(116, 100, 86), paint(66, 55, 48), paint(126, 130, 112), 22, 11}), sprites);
    return plant_model(plant);
}

}  // namespace fellwalk::modelling
