#include "tools/world/model_files.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "tools/world/model_levels.hpp"
#include "tools/world/model_obj.hpp"
#include "world/base/files.hpp"
#include "world/base/text.hpp"
#include "world/models/geometry.hpp"
#include "world/models/gltf_reading.hpp"
#include "world/models/model_limits.hpp"

namespace fellwalk {
namespace {

constexpr double min_size_m = 0.01;
constexpr float max_root_share = 0.15F;  // Of its height. A model that reaches less far below 0 is meant to sink in.
constexpr float max_trunk_share = 0.4F;  // Of its width.

Result<Model> read_source(const std::filesystem::path& path) {
    const auto named = [&](const Error& error) { return error.within(path.string()).value(); };
    ModelFolder folder(path.parent_path());
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".obj") {
        return read_text_file(path, max_model_source_bytes).and_then([&](const std::string& text) {
            return read_obj(text, folder).map_error(named);
        });
    }
    return read_file(path, max_model_source_bytes).and_then([&](const Bytes& file) -> Result<Model> {
        if (extension != ".gltf" && extension != ".glb" && !is_glb(file)) {
            return fail("{}: is not a glTF, GLB or OBJ file", path.string());
        }
        const GltfAccess access{[&](const std::string& name) { return folder.read(name); }, decode_model_texture};
        return read_gltf(file, access).map_error(named);
    });
}

// Where the triangles cross a level plane.
Extent slice(std::span<const ModelPart> parts, float height) {
    Extent extent;
    for (const ModelPart& part : parts) {
        for (size_t corner = 0; corner < part.indices.size(); ++corner) {
            const glm::vec3 from = to_vector(part.vertices[part.indices[corner]].position);
            const glm::vec3 to = to_vector(part.vertices[part.indices[next_corner(corner)]].position);
            if ((from.y < height) != (to.y < height))
                extent.include(glm::mix(from, to, (height - from.y) / (to.y - from.y)));
        }
    }
    return extent;
}

float mean_width(const Extent& extent) {
    return (extent.size().x + extent.size().z) / 2;
}

// In the file's units.
struct Footing {
    glm::vec3 foot;
    float radius, height;
};

Footing find_footing(std::span<const ModelPart> parts) {
    const Extent whole = extent_of(parts);
    const bool has_roots = whole.low.y < 0 && -whole.low.y < max_root_share * whole.size().y;
    const float ground = has_roots ? 0 : whole.low.y, height = whole.high.y - ground;
    Extent narrowest = whole;
    for (const float share : {0.05F, 0.1F, 0.15F, 0.2F}) {
        const Extent cut = slice(parts, ground + share * height);
        const Extent below = slice(parts, ground + share * height / 2);
        // A trunk does not widen on its way up, as the underside of a rock does.
        const bool is_stem = !cut.empty() && !below.empty() && mean_width(cut) < 1.1F * mean_width(below);
        if (is_stem && mean_width(cut) < mean_width(narrowest)) narrowest = cut;
    }
    const Extent& base = mean_width(narrowest) < max_trunk_share * mean_width(whole) ? narrowest : whole;
    return {{base.centre().x, ground, base.centre().z}, mean_width(base) / 2, height};
}

Result<float> choose_scale(const ModelOptions& options, const Footing& footing, glm::vec3 size) {
    if (options.scale && options.height_m) return fail("give a scale or a height, and not both");
    if (options.height_m && footing.height <= 0) return fail("is flat, so give a scale and not a height");
    const double scale = options.height_m ? *options.height_m / footing.height : options.scale.value_or(1);
    const Result<> fits =
        check_range("its size", scale * std::max({size.x, size.y, size.z}), min_size_m, max_model_reach_m);
    if (!fits) return fail("{}; give another scale or height", fits.error().message);
    return float(scale);
}

// Filtering mixes the colour of holes into the leaves around them, and many files leave it black.
void colour_holes(Image& texture) {
    glm::dvec4 sum(0);
    for (const Rgba& texel : texture.values()) {
        if (texel[3] >= 128) sum += linear_colour({texel[0], texel[1], texel[2], 255});
    }
    if (sum.a == 0) return;
    const Rgba hole = stored_colour({glm::dvec3(sum) / sum.a, 0});
    std::ranges::replace_if(
        texture.values(), [](Rgba texel) { return texel[3] == 0; }, hole);
}

void colour_foliage_holes(Model& model) {
    std::vector<bool> on_solid(model.textures.size());
    for (const std::vector<ModelPart>& level : model.levels) {
        for (const ModelPart& part : level) on_solid[part.texture] = on_solid[part.texture] || !part.is_foliage;
    }
    for (size_t texture = 0; texture < on_solid.size(); ++texture) {
        if (!on_solid[texture]) colour_holes(model.textures[texture]);
    }
}

Result<ModelFile> prepare(Model model, const ModelOptions& options) {
    const Footing footing = find_footing(model.levels.front());
    const glm::vec3 size = extent_of(model.levels.front()).size();
    const Result<float> scale = choose_scale(options, footing, size);
    if (!scale) return fail(scale);

    const glm::mat4 placing = glm::translate(glm::scale(glm::mat4(1), glm::vec3(*scale)), -footing.foot);
    for (std::vector<ModelPart>& level : model.levels) {
        for (ModelPart& part : level) {
            transform_part(part, placing);
            weld_vertices(part);
        }
    }
    add_coarser_levels(model);
    colour_foliage_holes(model);

    const double height_m = footing.height * *scale;
    ModelFile file{.glb = encode_model(model),
                   .size_m = {size.x * *scale, height_m, size.z * *scale},
                   .triangles = count_triangles(model.levels.front()),
                   .collider = {footing.radius * *scale, height_m}};
    if (const Result<Model> accepted = decode_model(file.glb); !accepted)
        return accepted.error().within("as one GLB file");
    return file;
}

}  // namespace

Result<ModelFile> read_model(const std::filesystem::path& path, const ModelOptions& options) {
    Result<Model> model = read_source(path);
    if (!model) return fail(model);
    Result<ModelFile> file = prepare(std::move(*model), options);
    if (!file) return file.error().within(path.string());
    return file;
}

}  // namespace fellwalk
