#include "renderer/passes/pictures.hpp"

#include <optional>
#include <utility>

#include "renderer/prepare/noise_images.hpp"

namespace fellwalk {
namespace {

std::shared_ptr<const Image> one_pixel(Rgba colour) {
    return std::make_shared<const Image>(SampleRect::of_size(1, 1), colour);
}

}  // namespace

MipmappedPicture::MipmappedPicture(const Image& image) : side(image.rect().width()) {
    upload_image(0, texture, image);
    glGenerateMipmap(GL_TEXTURE_2D);
}

void Pictures::use(const Scenery& scenery) {
    static const auto flat = one_pixel({128, 128, 255, 230}), white = one_pixel({255, 255, 255, 255});
    static const auto stock_ripples = std::make_shared<const Image>(make_ripples());

    auto earlier = std::exchange(uploaded_, {});
    const auto load = [&](const std::optional<Hash>& hash,
                          const std::shared_ptr<const Image>& otherwise) -> const MipmappedPicture* {
        const std::shared_ptr<const Image> named = scenery.picture(hash), image = named ? named : otherwise;
        if (!image) return nullptr;
        uploaded_.insert(earlier.extract(image));
        return &uploaded_.try_emplace(image, *image).first->second;
    };
    const Outdoors& outdoors = scenery.outdoors();
    materials_.clear();
    for (const TerrainMaterial& material : outdoors.materials) {
        const auto [red, green, blue, alpha] = material.mean;
        materials_.push_back(
            {load(material.surface.image, one_pixel({red, green, blue, 128})), load(material.surface.normals, flat)});
    }
    panorama_ = load(outdoors.sky.image, nullptr);
    water_tint_ = load(outdoors.water.image, white);
    ripples_ = load(outdoors.water.normals, stock_ripples);
}

}  // namespace fellwalk
