// Draws near objects and figures as instanced meshes. One level of detail dissolves into the next.
#pragma once

#include <filesystem>
#include <vector>

#include "renderer/gl/objects.hpp"
#include "renderer/gl/program.hpp"
#include "renderer/objects/thicket.hpp"

namespace fellwalk {

class MeshPass {
public:
    static Result<MeshPass> create(const std::filesystem::path& shader_folder);

    void use(const Scenery& scenery);

    // `foot` is from the eye, and `distance_m` from the camera that chooses detail.
    void add(const LitObject& object, glm::vec3 foot, float distance_m, const ObjectRanges& ranges);
    void add(const Figure& figure, const Stage& stage);

    // All that was added since the last time.
    void draw(ObjectStats& stats);

private:
    struct Instance {
        glm::mat3x4 to_eye;  // By rows.
        glm::vec4 tint_and_sway;
        glm::vec4 light;     // As in LitObject, and one over the height.
        glm::vec2 dissolve;  // It shows where the dither falls between these.
    };
    struct Part {
        TriangleMesh triangles;
        size_t texture;
        bool is_foliage;
    };
    struct Level {
        std::vector<Part> parts;
        std::vector<Instance> instances;
    };
    struct Shape {
        std::vector<Level> levels;
        std::vector<Texture> textures;
    };

    explicit MeshPass(Variants variants) : variants_(std::move(variants)) {}
    void draw_level(const Shape& shape, Level& level, ObjectStats& stats) const;

    Variants variants_;
    Sampler sampler_ = make_sampler(GL_LINEAR_MIPMAP_NEAREST, GL_REPEAT);
    std::vector<Shape> shapes_;
};

}  // namespace fellwalk
