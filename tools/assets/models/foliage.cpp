#include "tools/assets/models/foliage.hpp"

namespace fellwalk::modelling {
namespace {

vec2 turned(vec2 vector, float angle_rad) {
    const vec2 turn = unit_vector(angle_rad);
    return vector * turn.x + vec2(-vector.y, vector.x) * turn.y;
}

// Throws darts, and keeps those that land clear of the others and of the card's edge.
std::vector<vec2> place_tufts(const Sprite& sprite, const Tufts& tufts, Random& random) {
    std::vector<vec2> places;
    for (int dart = 0; dart < 4'000; ++dart) {
        const vec2 at = vec2{random.between(-1, 1), random.between(-1, 1)} * sprite.half_size_m();
        // Bays in the edge hide the card's shape.
        const float bay_m =
            0.3F * sprite.half_size_m().y * std::max(noise({at / sprite.half_size_m() * 2.2F, 0}), 0.0F);
        const auto crowds = [&](vec2 other) {
            return glm::length((at - other) / vec2(tufts.stretch, 1)) < tufts.radius_m * tufts.spacing;
        };
        if (sprite.depth_m(at) > tufts.radius_m * 0.75F + bay_m && std::ranges::none_of(places, crowds)) {
            places.push_back(at);
        }
    }
    return places;
}

// Each tuft joins the nearest that is closer to the stalk.
void paint_twigs(Sprite& sprite, std::span<const vec2> places, vec2 stalk, vec3 colour) {
    for (const vec2 place : places) {
        const float reach_m = glm::distance(place, stalk);
        vec2 parent = stalk;
        for (const vec2 other : places) {
            const bool is_closer = glm::distance(other, stalk) < reach_m - 0.6F * glm::distance(other, place);
            if (is_closer && glm::distance(other, place) < glm::distance(parent, place)) parent = other;
        }
        sprite.stroke(parent, place, 0.011F * (2.5F * sprite.half_size_m().x - reach_m), colour);
    }
}

// A twig furred with needles, paler toward this year's growth at its end.
void paint_shoot(Sprite& sprite, vec2 from, vec2 to, float light, float coarseness, Random& random) {
    static const vec3 old_growth = paint(50, 76, 54), new_growth = paint(92, 122, 76);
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
    const int shoots = int(length_m / (0.055F * coarseness));
    for (int shoot = 1; shoot < shoots; ++shoot) {
        const float along = float(shoot) / float(shoots), side = shoot % 2 == 0 ? 1 : -1;
        const vec2 root = glm::mix(from, to, along),
                   way = turned((to - from) / length_m, side * random.between(0.55F, 0.85F));
        const float reach_m = coarseness * mix(0.26F, 0.07F, along) * random.between(0.7F, 1.1F);
        paint_shoot(sprite, root, root + way * reach_m, light * mix(0.7F, 1.05F, along), coarseness, random);
    }
    paint_shoot(sprite, from, to, light * 1.1F, coarseness, random);
}

}  // namespace

void paint_tufts(Sprite& sprite, const Tufts& tufts, Random& random) {
    const vec2 stalk{-0.95F * sprite.half_size_m().x, 0};
    const std::vector<vec2> places = place_tufts(sprite, tufts, random);
    paint_twigs(sprite, places, stalk, tufts.twig);
    for (size_t tuft = 0; tuft < places.size(); ++tuft) {
        const float height = float(tuft) / float(places.size());  // Later ones lie on top, in more light.
        const vec2 onward = glm::normalize(places[tuft] - stalk);
        for (int leaf = 0; leaf < tufts.leaves; ++leaf) {
            const float rise = float(leaf) / float(tufts.leaves);
            const vec2 way = unit_vector(random.angle_rad());
            const float out_m = std::max(tufts.radius_m - tufts.leaf_m.x * 0.7F, 0.0F) * std::sqrt(1 - rise);
            const vec2 root = places[tuft] + way * vec2(tufts.stretch, 1) * out_m;
            const vec2 lean = turned(glm::normalize(way + onward * 0.7F * tufts.stretch), random.between(-0.6F, 0.6F));
            const vec2 size_m = tufts.leaf_m * random.between(0.7F, 1.15F);
            const float light = 0.35F * height + 0.35F * rise + random.between(0, 0.3F);
            sprite.leaf(root, root + lean * size_m.x, size_m.y, tufts.lobes, glm::mix(tufts.shaded, tufts.lit, light));
        }
    }
}

void paint_boughs(Sprite& sprite, int boughs, Random& random) {
    const float coarseness = std::sqrt(float(boughs));
    const vec2 stalk{-0.97F * sprite.half_size_m().x, 0};
    for (int bough = boughs - 1; bough >= 0; --bough) {
        const vec2 axis = unit_vector(float((bough + 1) / 2) * (bough % 2 == 0 ? 0.42F : -0.42F));  // NOLINT
        const vec2 start = stalk + axis * 0.2F;
        const vec2 tip = start + axis * room_m(sprite, start, axis, 0.05F);
        const int sprays = int(glm::distance(start, tip) / (0.125F * coarseness));
        for (int spray = 0; spray < sprays; ++spray) {
            const float along = 0.88F * float(spray) / float(sprays), side = spray % 2 == 0 ? 1 : -1;
            const vec2 root = glm::mix(start, tip, along);
            const vec2 way = turned(axis, side * (mix(0.95F, 0.6F, along) + random.between(-0.1F, 0.1F)));
            const float most_m = std::min(room_m(sprite, root, way, 0.06F), 0.25F + 0.7F * glm::distance(root, tip));
            const float reach_m = most_m * random.between(0.72F, 1);
            paint_spray(sprite, root, root + way * reach_m, random.between(0.75F, 1.1F), coarseness, random);
        }
        sprite.stroke(stalk, glm::mix(start, tip, 0.3F), 0.03F, paint(62, 54, 42));
        paint_spray(sprite, glm::mix(start, tip, 0.3F), tip, 1.05F, coarseness, random);
    }
}

}  // namespace fellwalk::modelling
