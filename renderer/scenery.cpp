#include "renderer/scenery.hpp"

#include <cmath>

#include "renderer/objects/built_in_models.hpp"
#include "renderer/objects/model_picture.hpp"

namespace fellwalk {
namespace {

std::shared_ptr<const Image> chequerboard() {
    static const auto board = std::make_shared<const Image>(Image::from(SampleRect::of_size(64, 64), [](int x, int z) {
        return ((x ^ z) & 16) != 0 ? Rgba{220, 60, 200, 255} : Rgba{60, 60, 60, 255};
    }));
    return board;
}

glm::vec3 mean_colour(const Image& picture) {
    glm::vec4 sum(0);
    for (const Rgba& pixel : picture.values()) sum += glm::vec4(pixel[0], pixel[1], pixel[2], 255) * float(pixel[3]);
    return sum / std::max(sum.a, 1.0F);
}

}  // namespace

Scenery::Scenery(Outdoors outdoors, Assets assets) : outdoors_(std::move(outdoors)), assets_(std::move(assets)) {
    for (const TerrainMaterial& material : outdoors_.materials) {
        constexpr double least_grain_texels = 20;  // With fewer to a repeat, a material is nearly its mean colour.
        const std::shared_ptr<const Image> image = picture(material.surface.image);
        finest_texel_m_ =
            std::min(finest_texel_m_, material.repeat_m / (image ? image->rect().width() : least_grain_texels));
        // One with relief is also laid enlarged.
        grain_m_ = std::max(grain_m_, (material.surface.normals ? 2 : 1) * material.repeat_m / least_grain_texels);
    }
    add_shape(marker_model(), false);
    add_shape(limb_model(), false);
    for (const ObjectKind& kind : outdoors_.catalogue) {
        const auto asset = assets_.find(kind.model);
        if (asset == assets_.end()) continue;
        const Model* model = std::get_if<Model>(asset->second.get());
        shape_by_id_[kind.id] = model != nullptr ? add_shape({asset->second, model}, kind.natural) : marker_shape;
    }
}

Scenery Scenery::of_pictures(std::vector<Image> pictures, double repeat_m) {
    Outdoors outdoors;
    Assets assets;
    for (Image& picture : pictures) {
        const Hash name{{uint8_t(assets.size())}};
        assets[name] = std::make_shared<const Asset>(std::move(picture));
        outdoors.materials.push_back({.surface = {name}, .repeat_m = repeat_m, .mottle = 0});
    }
    return {std::move(outdoors), std::move(assets)};
}

size_t Scenery::add_shape(std::shared_ptr<const Model> model, bool natural) {
    constexpr float least_m = 0.01F;
    ModelShape shape{std::move(model), natural, shapes_.size(), least_m, 0, least_m};
    for (const ModelPart& part : shape.model->levels.front()) {
        for (const ModelVertex& vertex : part.vertices) {
            const auto [x, y, z] = vertex.position;
            shape.radius_m = std::max(shape.radius_m, std::sqrt(x * x + z * z));
            shape.low_m = std::min(shape.low_m, y);
            shape.high_m = std::max(shape.high_m, y);
        }
    }
    shape.mean = mean_colour(side_picture(shape, 0, SampleRect::of_size(24, 24)));
    tallest_m_ = std::max(tallest_m_, shape.size_m());
    return shapes_.emplace_back(std::move(shape)).index;
}

std::shared_ptr<const Image> Scenery::picture(const std::optional<Hash>& hash) const {
    const auto asset = hash ? assets_.find(*hash) : assets_.end();
    if (asset == assets_.end()) return nullptr;
    const Image* image = std::get_if<Image>(asset->second.get());
    return image != nullptr ? std::shared_ptr<const Image>(asset->second, image) : chequerboard();
}

const ModelShape* Scenery::shape_of(uint16_t id) const {
    if (const auto found = shape_by_id_.find(id); found != shape_by_id_.end()) return &shapes_[found->second];
    return outdoors_.find_kind(id) == nullptr ? &shapes_[marker_shape] : nullptr;
}

}  // namespace fellwalk
