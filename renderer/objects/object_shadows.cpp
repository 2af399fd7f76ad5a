#include "renderer/objects/object_shadows.hpp"

#include <algorithm>
#include <cmath>

#include "renderer/objects/model_picture.hpp"
#include "renderer/prepare/gather.hpp"

namespace fellwalk {
namespace {

constexpr int silhouette_px = 48;
constexpr size_t max_silhouettes = 4'096;
constexpr float foliage_opacity = 0.88F;
constexpr double longest_shadow_m = 64;

glm::mat3 axes_facing(glm::vec3 to_light) {
    const glm::vec3 across = glm::normalize(glm::vec3(to_light.z, 0, -to_light.x) + glm::vec3(1e-6F, 0, 0));
    return {across, glm::cross(to_light, across), to_light};
}

}  // namespace

void Silhouettes::face(glm::vec3 to_light, bool exactly) {
    if (known_.size() <= max_silhouettes && glm::distance(to_light, axes_[2]) <= (exactly ? 0 : 0.005F)) return;
    axes_ = axes_facing(to_light);
    clear();
}

const Silhouettes::Silhouette& Silhouettes::of(const Standing& object) {
    // A tree's or a stone's outline is much the same from every side, and so one serves the whole forest.
    const ModelShape& shape = *object.shape;
    const bool is_round = shape.natural && (!object.is_tilted() || shape.high_m < 2 * shape.radius_m);
    const auto [entry, added] = known_.try_emplace({shape.index, is_round ? Rgba{} : object.placement.pixel()});
    Silhouette& silhouette = entry->second;
    if (!added) return silhouette;

    const glm::mat3 to_light = glm::transpose(axes_) * (is_round ? glm::mat3(1) : object.rotation());
    const glm::vec2 spine = to_light[1];
    silhouette.middle_m = spine * (shape.low_m + shape.high_m) / 2.0F;
    silhouette.half_m = 1.08F * (glm::abs(spine) * (shape.high_m - shape.low_m) / 2.0F +
                                 shape.radius_m * glm::sqrt(glm::max(1.0F - spine * spine, 0.01F)));
    const glm::vec3 scale(float(silhouette_px) / silhouette.half_m, 1);  // At twice the size, for soft edges.
    const glm::mat4x3 to_picture(to_light[0] * scale, to_light[1] * scale, to_light[2] * scale,
                                 glm::vec3(silhouette.half_m - silhouette.middle_m, 0) * scale);
    const Image picture = halved_cutout(
        model_picture(*shape.model, to_picture, SampleRect::of_size(2 * silhouette_px, 2 * silhouette_px)));
    const float opacity =
        std::ranges::any_of(shape.model->levels.front(), &ModelPart::is_foliage) ? foliage_opacity : 1;
    silhouette.blocked =
        Grid<float>::from(picture.rect(), [&](int x, int y) { return opacity * float(picture(x, y)[3]) / 255; });
    return silhouette;
}

SampleRect ObjectShadows::casting_cells(const SampleRect& cells, glm::vec3 to_light, const WorldShape& shape,
                                        const Scenery& scenery) {
    constexpr double max_cells = 256;
    const double height_m = max_object_scale * scenery.tallest_m();
    const auto in_cells = [&](double length_m) {
        return std::min(std::min(length_m, longest_shadow_m) / shape.spacing_m, max_cells);
    };
    return swept(cells,
                 glm::vec2(to_light.x, to_light.z) * float(in_cells(1.3 * height_m / std::max(0.05F, to_light.y))))
        .grown(int(in_cells(height_m / 3)));
}

ObjectShadows::ObjectShadows(std::span<const Standing> objects, Silhouettes& silhouettes) : axes_(silhouettes.axes()) {
    for (const Standing& object : objects) {
        const Silhouettes::Silhouette& silhouette = silhouettes.of(object);
        const glm::vec2 half_m = object.scale * silhouette.half_m;
        casters_.push_back({object.foot * axes_ + glm::vec3(object.scale * silhouette.middle_m, 0),
                            silhouette_px / 2.0F / half_m,
                            {object.foot.x, object.foot.z},
                            object.scale * object.shape->radius_m,
                            &silhouette});
        widest_m_ = std::max(widest_m_, half_m.x);
    }
    std::ranges::sort(casters_, {}, [](const Caster& caster) { return caster.middle.x; });
}

float ObjectShadows::light_at(glm::vec3 point) const {
    const glm::vec3 place = point * axes_;
    float light = 1;
    for (auto caster = std::ranges::lower_bound(casters_, place.x - widest_m_, {},
                                                [](const Caster& each) { return each.middle.x; });
         caster != casters_.end() && caster->middle.x < place.x + widest_m_ && light > 0.01F; ++caster) {
        constexpr float last = (silhouette_px - 1) / 2.0F;
        const glm::vec2 pixel = glm::vec2(place - caster->middle) * caster->pixels_per_m;
        if (std::abs(pixel.y) >= last || std::abs(pixel.x) >= last) continue;
        const glm::vec2 to_foot = caster->foot - glm::vec2(point.x, point.z);
        if (glm::dot(to_foot, {axes_[2].x, axes_[2].z}) < -caster->half_depth_m || to_foot == glm::vec2(0)) continue;
        light *= 1 - bilinear(caster->silhouette->blocked, pixel.x + last, pixel.y + last);
    }
    return light;
}

}  // namespace fellwalk
