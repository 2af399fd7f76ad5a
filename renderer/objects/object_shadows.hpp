// The shadows that objects cast, on the ground and on one another.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "renderer/objects/standing.hpp"

namespace fellwalk {

// Each shape as the light sees it. They are kept until the light has moved a little.
class Silhouettes {
public:
    struct Silhouette {
        Grid<float> blocked;         // The share of the light that each pixel stops.
        glm::vec2 middle_m, half_m;  // Of its frame, across the light and up.
    };

    void face(glm::vec3 to_light, bool exactly);
    void clear() { known_.clear(); }

    const Silhouette& of(const Standing& object);
    // Its columns point across the light, up, and at the light.
    const glm::mat3& axes() const { return axes_; }

private:
    glm::mat3 axes_{0};
    std::map<std::pair<size_t, Rgba>, Silhouette> known_;
};

class ObjectShadows {
public:
    // The cells whose objects can shade these.
    static SampleRect casting_cells(const SampleRect& cells, glm::vec3 to_light, const WorldShape& shape,
                                    const Scenery& scenery);

    ObjectShadows(std::span<const Standing> objects, Silhouettes& silhouettes);

    bool empty() const { return casters_.empty(); }

    // The share of the light that reaches a point. An object that stands right there does not shade itself.
    float light_at(glm::vec3 point) const;

private:
    struct Caster {
        glm::vec3 middle;  // Along the light's axes.
        glm::vec2 pixels_per_m, foot;
        float half_depth_m;
        const Silhouettes::Silhouette* silhouette;
    };

    glm::mat3 axes_;
    float widest_m_ = 0;
    std::vector<Caster> casters_;  // In order across the light.
};

}  // namespace fellwalk
