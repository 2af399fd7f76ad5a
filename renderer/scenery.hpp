// An outdoors description with its assets looked up, and a stand-in for each that is unknown or broken. It makes no
// GL call.
#pragma once

#include <glm/glm.hpp>

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "world/outdoors/assets.hpp"
#include "world/outdoors/outdoors.hpp"
#include "world/world_shape.hpp"

namespace fellwalk {

struct ModelShape {
    std::shared_ptr<const Model> model;
    bool natural = false;
    size_t index = 0;                           // Among the scenery's shapes.
    float radius_m = 0, low_m = 0, high_m = 0;  // The upright cylinder around it.
    glm::vec3 mean{0};                          // Its colour from afar, in sRGB.

    float size_m() const { return std::max(high_m, 2 * radius_m); }
    bool operator==(const ModelShape&) const = default;
};

class Scenery {
public:
    static constexpr size_t marker_shape = 0, limb_shape = 1;

    Scenery(Outdoors outdoors, Assets assets);

    // Materials of colour alone, and nothing else.
    static Scenery of_pictures(std::vector<Image> pictures, double repeat_m);

    const Outdoors& outdoors() const { return outdoors_; }

    // Null if there is none, or it has not arrived. A broken one is a chequerboard.
    std::shared_ptr<const Image> picture(const std::optional<Hash>& hash) const;

    // Null until its model has arrived.
    const ModelShape* shape_of(uint16_t id) const;
    const std::vector<ModelShape>& shapes() const { return shapes_; }
    float tallest_m() const { return tallest_m_; }

    // Pages with texels smaller than this would show nothing more.
    double finest_texel_m() const { return finest_texel_m_; }
    // Pages with texels smaller than this hold the grain of some material.
    double grain_m() const { return grain_m_; }

    // The step of the sea's surface, or 0.
    uint16_t sea_step(const HeightRange& range) const {
        return outdoors_.sea_level_m ? range.step(*outdoors_.sea_level_m) : 0;
    }

    // Whether objects look the same in both.
    bool has_objects_of(const Scenery& other) const {
        return shapes_ == other.shapes_ && shape_by_id_ == other.shape_by_id_;
    }

private:
    size_t add_shape(std::shared_ptr<const Model> model, bool natural);

    Outdoors outdoors_;
    Assets assets_;
    std::vector<ModelShape> shapes_;
    std::map<uint16_t, size_t> shape_by_id_;
    float tallest_m_ = 0;
    double finest_texel_m_ = max_spacing_m, grain_m_ = 0;
};

}  // namespace fellwalk
