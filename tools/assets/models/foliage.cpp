#include "tools/assets/models/foliage.hpp"

namespace fellwalk::modelling {
namespace {

vec2 turned(vec2 vector, float angle_rad) {
    const vec2 turn = unit_vector(angle_rad);
    return vector * turn.x + vec2(-vector.y, vector.x) * turn.y;
}

// A mound of tufts. Clumps, unlike leaves, are large enough to show from afar.
struct Clump {
    vec2 centre, radii_m;
    float light;
};

// Throws darts, and keeps those that land clear of the others and of the card's edge. Large ones go first, and small
// ones make the outline ragged.
std::vector<Clump> place_clumps(const Sprite& sprite, const Tufts& tufts, Random& random) {
    constexpr int darts = 600;
    std::vector<Clump> clumps;
    for (int dart = 0; dart < darts; ++dart) {
        const vec2 at = vec2{random.between(-1, 1), random.between(-1, 1)} * sprite.half_size_m();
        const float radius_m = tufts.clump_m * mix(1.15F, 0.45F, float(dart) / darts);
        const auto crowds = [&](const Clump& other) {
            return glm::length((at - other.centre) / vec2(tufts.stretch, 1)) <
                   (radius_m + other.radii_m.y) * tufts.spacing;
        };
        const bool fits =
            sprite.depth_m(at) > radius_m * 0.9F && sprite.depth_m(at + vec2(radius_m * tufts.stretch, 0)) > 0;
        if (fits && std::ranges::none_of(clumps, crowds)) {
            clumps.push_back({at, vec2(tufts.stretch, 1) * radius_m, random.unit()});
        }
    }
    std::ranges::stable_sort(clumps, {}, &Clump::light);
    return clumps;
}

void paint_tuft(Sprite& sprite, const Tufts& tufts, vec2 root, vec2 way, float light, Random& random) {
    for (int leaf = 0; leaf < tufts.leaves; ++leaf) {
        const float fan_rad = tufts.fan_rad * (float(2 * leaf + 1) / float(tufts.leaves) - 1);
        const vec2 lean = turned(way, fan_rad + random.between(-0.2F, 0.2F));
        const vec2 size_m = tufts.leaf_m * random.between(0.7F, 1.15F);
        const vec3 colour = glm::mix(tufts.shaded, tufts.lit, squared(light + random.between(0, 0.28F)));
        sprite.leaf(root + lean * size_m.y * 0.3F, root + lean * size_m.x, size_m.y, tufts.lobes, colour);
    }
}

// Each clump joins the nearest that is closer to the stalk.
void paint_twigs(Sprite& sprite, std::span<const Clump> clumps, vec2 stalk, vec3 colour) {
    for (const Clump& clump : clumps) {
        const float reach_m = glm::distance(clump.centre, stalk);
        vec2 parent = stalk;
        for (const Clump& other : clumps) {
            const float gap_m = glm::distance(other.centre, clump.centre);
            const bool is_closer = glm::distance(other.centre, stalk) < reach_m - 0.5F * gap_m;
            if (is_closer && gap_m < glm::distance(parent, clump.centre)) parent = other.centre;
        }
        if (parent != stalk)
            sprite.stroke(parent, clump.centre, 0.009F * (2.5F * sprite.half_size_m().x - reach_m), colour);
    }
}

// A twig furred with needles, paler toward this year's growth at its end.
void paint_shoot(Sprite& sprite, vec2 from, vec2 to, float light, float coarseness, Random& random) {
    static const vec3 old_growth = paint(54, 78, 56), new_growth = paint(98, 124, 80);
    const float length_m = glm::distance(from, to), needle_m = 0.042F * coarseness;
    const vec2 axis = (to - from) / length_m;
    sprite.stroke(from, to, needle_m * 0.7F, old_growth * light * 0.8F);
    const int needles = int(length_m / needle_m * 7);
    for (int needle = 0; needle < needles; ++needle) {
        const float along = float(needle) / float(needles);
        const vec2 root = glm::mix(from, to, along), way = turned(axis, random.between(-1.1F, 1.1F));
        const vec3 colour = glm::mix(old_growth, new_growth, along * along) * light * random.between(0.85F, 1.15F);
        sprite.stroke(root, root + way * needle_m, needle_m * 0.24F, colour);
    }
}

// How far a line can run before it nears the card's edge.
float room_m(const Sprite& sprite, vec2 from, vec2 way, float margin_m) {
    float length_m = 0.02F;
    while (sprite.depth_m(from + way * length_m) > margin_m) length_m += 0.02F;
    return length_m;
}

// A shoot with a row of shorter ones down each side.
void paint_spray(Sprite& sprite, vec2 from, vec2 to, float light, float coarseness, Random& random) {
    const float length_m = glm::distance(from, to);
    const int shoots = int(length_m / (0.045F * coarseness));
    for (int shoot = 1; shoot < shoots; ++shoot) {
        const float along = float(shoot) / float(shoots), side = shoot % 2 == 0 ? 1 : -1;
        const vec2 root = glm::mix(from, to, along),
                   way = turned((to - from) / length_m, side * random.between(0.55F, 0.85F));
        const float reach_m = coarseness * mix(0.3F, 0.06F, along) * random.between(0.7F, 1.1F);
        paint_shoot(sprite, root, root + way * reach_m, light * mix(0.5F, 1.25F, along), coarseness, random);
    }
    paint_shoot(sprite, from, to, light, coarseness, random);
}

}  // namespace

void paint_tufts(Sprite& sprite, const Tufts& tufts, Random& random) {
    const vec2 stalk{-0.95F * sprite.half_size_m().x, 0};
    const std::vector<Clump> clumps = place_clumps(sprite, tufts, random);
    paint_twigs(sprite, clumps, stalk, tufts.twig);
    for (const Clump& clump : clumps) {
        const vec2 onward = glm::normalize(clump.centre - stalk);
        const float tuft_area_m2 = tufts.leaf_m.x * tufts.leaf_m.y * float(tufts.leaves);
        const int count = 1 + int(tufts.layers * 2 * pi * clump.radii_m.x * clump.radii_m.y / tuft_area_m2);
        for (int tuft = 0; tuft < count; ++tuft) {
            // From the rim to the top of the mound. Cards point downward, so the side toward the stalk has more light.
            const float rise = float(tuft) / float(count);
            const vec2 out = unit_vector(float(tuft) * golden_angle_rad + random.unit()) * std::sqrt(1 - rise);
            const vec2 way =
                turned(glm::normalize(out + onward * 0.8F * tufts.stretch), random.between(-1, 1) / tufts.stretch);
            const vec2 stray = random.offset(0.55F);
            const vec2 root = clump.centre + (out + stray) * clump.radii_m - way * tufts.leaf_m.x * 0.5F;
            const float light = 0.1F + 0.2F * clump.light + 0.25F * rise - 0.17F * out.x + random.between(0.05F, 0.35F);
            paint_tuft(sprite, tufts, root, way, light, random);
        }
    }
}

void paint_boughs(Sprite& sprite, int boughs, Random& random) {
    const float coarseness = std::sqrt(float(boughs));
    const vec2 stalk{-0.97F * sprite.half_size_m().x, 0};
    for (int bough = boughs - 1; bough >= 0; --bough) {
        const vec2 axis = unit_vector(std::array{0.0F, -0.42F, 0.42F}.at(bough));
        const vec2 start = stalk + axis * 0.2F;
        const vec2 tip = start + axis * room_m(sprite, start, axis, 0.05F);
        const int sprays = int(glm::distance(start, tip) / (0.19F * coarseness));
        for (int spray = 0; spray < sprays; ++spray) {
            const float along = 0.88F * float(spray) / float(sprays), side = spray % 2 == 0 ? 1 : -1;
            const vec2 root = glm::mix(start, tip, along);
            const vec2 way = turned(axis, side * (mix(0.8F, 0.55F, along) + random.between(-0.1F, 0.1F)));
            const float most_m = std::min(room_m(sprite, root, way, 0.06F), 0.25F + 0.7F * glm::distance(root, tip));
            const float reach_m = most_m * random.between(0.68F, 1);
            paint_spray(sprite, root, root + way * reach_m, random.between(0.7F, 1.2F), coarseness, random);
        }
        sprite.stroke(stalk, glm::mix(start, tip, 0.3F), 0.025F, paint(52, 48, 38));
        paint_spray(sprite, glm::mix(start, tip, 0.08F), tip, 1.05F, coarseness, random);
    }
}

}  // namespace fellwalk::modelling
