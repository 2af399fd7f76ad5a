// The objects on one quadrant of a tile, lit and ready to draw. Those of level 0 are real, and reach as far as that
// level's tiles are held. Each level above fills the next ring, twice as far out, with stand-ins from its `cover`.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "renderer/objects/object_shadows.hpp"
#include "renderer/stage.hpp"

namespace fellwalk {

// Each shape has one strip of pictures. A natural one has fewer views, and then a grove.
struct SpriteStrip {
    static constexpr int views = 8, natural_views = 5, view_width = 96, height = 192;
    static constexpr size_t max_shapes = 256;

    static Image of(const ModelShape& shape);
};

// At what distances objects change their form.
struct ObjectRanges {
    float real_m = 0, end_m = 0;
    float focal_px = 0, sprite_px = 0;

    static ObjectRanges of(const Stage& stage);
    float ring_end_m(int level) const { return std::min(end_m, std::ldexp(real_m, level)); }
    bool operator==(const ObjectRanges&) const = default;
};

struct LitObject : Standing {
    glm::vec3 light;  // The shares of the sun at its foot and its top, and of the sky.
    float mesh_m;     // Nearer than this it is a mesh.
    float end_m;

    // Around 1.
    glm::vec3 tint() const;
};

struct SpriteVertex {
    glm::vec4 foot_and_layer;
    glm::vec4
        corner;  // Across and up from the sprite's middle, that middle's height, and the yaw of a sprite that turns.
    glm::vec4 picture;  // Where in the strip, and the distances at which it comes and goes.
    glm::vec3 tint;
    glm::vec2 light;  // Of the sun and the sky.
};

struct Thicket {
    std::vector<LitObject> objects;     // Those that show furthest come first.
    std::vector<SpriteVertex> sprites;  // Four for each.
    float mesh_m = 0;                   // The greatest of theirs.
};

// As in LitObject, for someone who stands there.
glm::vec3 light_at(WorldPos feet, const Stage& stage);

// `patch` is the quadrant. Feet count from its north-west corner.
Thicket grow_thicket(TileKey patch, const Stage& stage, Silhouettes& silhouettes);

}  // namespace fellwalk
