#include "renderer/passes/mesh_pass.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

#include "renderer/objects/figures.hpp"
#include "renderer/objects/model_picture.hpp"
#include "renderer/passes/frame_uniforms.hpp"
#include "renderer/prepare/land_light.hpp"

namespace fellwalk {
namespace {

constexpr int texture_unit = 1;
constexpr float level_ratio = 0.45F;      // Each level of detail ends this much nearer than the next.
constexpr float dissolving = 0.9F;        // As in sprite.vert.
constexpr float least_dissolve_m = 4.5F;  // Half a second at a run.

struct MeshVertex {
    glm::vec3 position, normal;
    glm::vec2 uv;
    glm::vec3 colour;
};

TriangleMesh upload_part(const ModelPart& part) {
    std::vector<MeshVertex> vertices;
    vertices.reserve(part.vertices.size());
    for (const ModelVertex& vertex : part.vertices)
        vertices.push_back({glm::make_vec3(vertex.position.data()), glm::make_vec3(vertex.normal.data()),
                            glm::make_vec2(vertex.uv.data()), colour_of(vertex.colour)});
    TriangleMesh mesh({3, 3, 2, 3}, {4, 4, 4, 4, 4, 2});
    mesh.upload(vertices, part.indices);
    return mesh;
}

Texture upload_cutout(Image image) {
    Texture texture;
    upload_image(texture_unit, texture, image);
    for (int mip = 1; image.rect().count() > 1; ++mip)
        upload_image(texture_unit, texture, image = halved_cutout(image), mip);
    return texture;
}

}  // namespace

Result<MeshPass> MeshPass::create(const std::filesystem::path& shader_folder) {
    return Variants::load({shader_folder / "mesh.vert", shader_folder / "object.frag", {"air", "picture"}},
                          {"DISSOLVING", "SOLID"}, {1, 3})
        .map([](Variants variants) { return MeshPass(std::move(variants)); });
}

void MeshPass::use(const Scenery& scenery) {
    shapes_.clear();
    for (const ModelShape& source : scenery.shapes()) {
        Shape& shape = shapes_.emplace_back();
        std::ranges::transform(source.model->textures, std::back_inserter(shape.textures), upload_cutout);
        for (const std::vector<ModelPart>& parts : source.model->levels) {
            Level& level = shape.levels.emplace_back();
            for (const ModelPart& part : parts)
                level.parts.push_back({upload_part(part), part.texture, part.is_foliage});
        }
    }
}

void MeshPass::add(const LitObject& object, glm::vec3 foot, float distance_m, const ObjectRanges& ranges) {
    const ModelShape& shape = *object.shape;
    const glm::mat3 axes = object.scale * object.rotation();
    Instance instance{glm::transpose(glm::mat4x3(axes[0], axes[1], axes[2], foot)),
                      glm::vec4(object.tint(), shape.natural ? 1 + object.luck : 0),
                      glm::vec4(object.light, 1 / shape.high_m),
                      {0, 0}};
    std::vector<Level>& levels = shapes_[shape.index].levels;
    float end_m = object.mesh_m,
          finer_end_m = std::min(end_m, object.scale * shape.size_m() * ranges.focal_px / ranges.sprite_px);
    // From coarse to fine, each takes the share of the pixels that the one before left.
    instance.dissolve.y = ramp(dissolving * end_m, end_m, distance_m);
    for (auto level = levels.rbegin(); level != levels.rend() && instance.dissolve.y < 1; ++level) {
        end_m = finer_end_m *= level_ratio;
        const float start_m = std::clamp(end_m - least_dissolve_m, level_ratio * end_m, dissolving * end_m);
        instance.dissolve = {instance.dissolve.y, level + 1 == levels.rend() ? 1 : ramp(start_m, end_m, distance_m)};
        if (instance.dissolve.y > instance.dissolve.x) level->instances.push_back(instance);
    }
}

void MeshPass::add(const Figure& figure, const Stage& stage) {
    const glm::vec3 light = light_at(figure.feet, stage);
    for (const Limb& limb : pose_figure(figure)) {
        glm::mat4x3 to_eye(limb.to_feet);
        to_eye[3] += stage.frame.camera.offset_of(figure.feet);
        shapes_[Scenery::limb_shape].levels[0].instances.push_back(
            {glm::transpose(to_eye), glm::vec4(limb.colour, 0), glm::vec4(light, 1), {0, 1}});
    }
}

void MeshPass::draw(ObjectStats& stats) {
    // The finest are the nearest, and hide the most.
    const size_t level_count =
        std::ranges::max_element(shapes_, {}, [](const Shape& shape) { return shape.levels.size(); })->levels.size();
    for (size_t level = 0; level < level_count; ++level) {
        for (Shape& shape : shapes_) {
            if (level < shape.levels.size() && !shape.levels[level].instances.empty())
                draw_level(shape, shape.levels[level], stats);
        }
    }
    glEnable(GL_CULL_FACE);
}

void MeshPass::draw_level(const Shape& shape, Level& level, ObjectStats& stats) const {
    std::ranges::sort(level.instances, {},
                      [](const Instance& each) { return squared(each.to_eye[0].w) + squared(each.to_eye[2].w); });
    for (const Part& part : level.parts) {
        variants_.use(part.is_foliage ? 1 : 3);
        part.is_foliage ? glDisable(GL_CULL_FACE) : glEnable(GL_CULL_FACE);
        bind_texture(texture_unit, shape.textures[part.texture], sampler_);
        part.triangles.draw_instances(level.instances);
        stats.triangles += part.triangles.triangle_count() * int(level.instances.size());
        ++stats.draw_calls;
    }
    level.instances.clear();
}

}  // namespace fellwalk
