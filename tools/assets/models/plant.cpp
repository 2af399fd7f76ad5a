#include "tools/assets/models/plant.hpp"

namespace fellwalk::modelling {
namespace {

// The finest cards as a cloud of soft balls. Every level is shaded by the same cloud, so that they match.
class Canopy {
public:
    struct Light {
        float openness;  // The share of the sky and the bright ground that shows.
        vec3 way_out;    // The mean direction in which it shows.
    };

    explicit Canopy(std::span<const Card> cards) {
        for (const Card& card : cards) {
            balls_.emplace_back(card.centre, glm::length(glm::cross(card.along, card.across)));
            extent_.include(card.centre);
        }
    }

    Light light_at(vec3 at) const {
        constexpr int rays = 96;
        float seen = 0, all = 0;
        vec3 way_out(0);
        for (int ray = 0; ray < rays; ++ray) {
            const vec3 direction = spread_direction(ray, rays);
            const float clear = std::exp(-thickness(at, direction)), brightness = 1 + 0.7F * direction.y;
            seen += clear * brightness;
            all += brightness;
            way_out += direction * clear;
        }
        return {seen / all, glm::normalize(way_out)};
    }

    // As if the crown were an ellipsoid.
    vec3 outward(vec3 at) const { return glm::normalize((at - extent_.centre()) / squared(extent_.size())); }

private:
    float thickness(vec3 from, vec3 direction) const {
        float sum = 0;
        for (const glm::vec4& ball : balls_) {
            const vec3 offset = vec3(ball) - from;
            const float ahead = glm::dot(offset, direction), miss = glm::dot(offset, offset) - ahead * ahead;
            if (ahead > 0 && miss < ball.w) sum += 0.8F * (1 - miss / ball.w) * std::min(ahead * ahead / ball.w, 1.0F);
        }
        return sum;
    }

    std::vector<glm::vec4> balls_;  // The centre, and the square of the radius.
    Extent extent_;
};

ModelPart card_mesh(const Card& card, int level) {
    ModelPart mesh;
    const auto add = [&](vec2 on_card) {
        const float curl_m = card.arch * glm::length(card.along) * (squared(on_card.x) - 0.5F) +
                             card.fold * glm::length(card.across) * (std::abs(on_card.y) - 0.5F);
        const vec3 at = card.centre + card.along * on_card.x + card.across * on_card.y - card.facing() * curl_m;
        const vec2 uv = card_uv(level, on_card);
        mesh.vertices.push_back({to_array(at), to_array(card.facing()), {uv.x, uv.y}});
    };
    std::ranges::for_each(card_outline, add);
    if (triangles_per_card(level) == 4) {
        mesh.indices = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5};
    } else {
        add({0, 0});
        mesh.indices = {6, 0, 1, 6, 1, 2, 6, 2, 3, 6, 3, 4, 6, 4, 5, 6, 5, 0};
    }
    return mesh;
}

void shade_leaf(ModelVertex& vertex, const Card& card, const Canopy& canopy) {
    const vec3 at = to_vector(vertex.position);
    const Canopy::Light light = canopy.light_at(at);
    vertex.normal = to_array(glm::normalize(light.way_out + canopy.outward(at) * 0.5F + up * 0.65F));
    // Leaves in the sun are yellower than those in the shade, and each bough differs a little.
    const float sunny = smooth_ramp(0.05F, 0.8F, light.openness);
    const vec3 hue = glm::mix(vec3(0.78F, 0.95F, 1), vec3(1, 1, 0.85F), ramp(-0.3F, 1.3F, sunny + noise(at * 0.45F)));
    vertex.colour = stored_colour({hue * card.shade * mix(0.33F, 1.0F, sunny), 1});
}

void shade_bark(ModelVertex& vertex, const Canopy& canopy, const Plant& plant) {
    const vec3 at = to_vector(vertex.position);
    const float openness = canopy.light_at(at + to_vector(vertex.normal) * 0.2F).openness;
    const vec3 damp = glm::mix(vec3(0.55F, 0.62F, 0.45F), vec3(1), ramp(-0.2F, 1.0F, at.y));
    vertex.colour = stored_colour({plant.bark_tint(at) * damp * mix(0.25F, 1.0F, ramp(0.1F, 0.8F, openness)), 1});
}

}  // namespace

ModelPart wood_mesh(const Plant& plant, int level) {
    ModelPart mesh;
    for (const Wood& wood : plant.wood) {
        append_part(mesh, limb_mesh(wood.limb, wood.detail[level], {bark_left, bark_right}, plant.bark_repeat_m));
    }
    return mesh;
}

Model plant_model(const Plant& plant) {
    const Canopy canopy(plant.cards.front());
    Model model{.textures = {plant.atlas}};
    for (int level = 0; level < level_count; ++level) {
        // Outer cards come first, so that the depth test spares what they hide.
        std::vector<Card> cards = plant.cards[level];
        std::ranges::stable_sort(cards, std::greater(),
                                 [&](const Card& card) { return canopy.light_at(card.centre).openness; });
        ModelPart part{.is_foliage = true};
        for (const Card& card : cards) {
            ModelPart leaves = card_mesh(card, level);
            for (ModelVertex& vertex : leaves.vertices) shade_leaf(vertex, card, canopy);
            append_part(part, leaves);
        }

        ModelPart wood = wood_mesh(plant, level);
        for (ModelVertex& vertex : wood.vertices) shade_bark(vertex, canopy, plant);
        append_part(part, wood);
        model.levels.push_back({part});
    }
    return model;
}

}  // namespace fellwalk::modelling
