// The pictures of the scenery as textures, each uploaded once however often the description changes.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "renderer/gl/objects.hpp"
#include "renderer/scenery.hpp"

namespace fellwalk {

struct MipmappedPicture {
    explicit MipmappedPicture(const Image& image);

    Texture texture;
    int side;
};

class Pictures {
public:
    // Forgets those that the scenery no longer names.
    void use(const Scenery& scenery);

    struct Material {
        const MipmappedPicture *colour, *normals;
    };
    // Material 0 stands in for any that the world has not defined.
    size_t defined(int material) const { return size_t(material) < materials_.size() ? material : 0; }
    const Material& material(size_t index) const { return materials_[index]; }

    const MipmappedPicture* panorama() const { return panorama_; }  // Perhaps null.
    const MipmappedPicture& water_tint() const { return *water_tint_; }
    const MipmappedPicture& ripples() const { return *ripples_; }

private:
    std::map<std::shared_ptr<const Image>, MipmappedPicture> uploaded_;
    std::vector<Material> materials_;
    const MipmappedPicture *panorama_ = nullptr, *water_tint_ = nullptr, *ripples_ = nullptr;
};

}  // namespace fellwalk
