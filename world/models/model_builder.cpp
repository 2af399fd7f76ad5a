#include "world/models/model_builder.hpp"

#include <cmath>

#include "world/models/geometry.hpp"
#include "world/models/model_limits.hpp"

namespace fellwalk {
namespace {

Result<> check_part(const ModelPart& part) {
    if (part.indices.size() % 3 != 0) return fail("has {} indices, which make no whole triangles", part.indices.size());
    for (const uint32_t index : part.indices) {
        if (index >= part.vertices.size()) return fail("uses vertex {}, and has only {}", index, part.vertices.size());
    }
    for (const ModelVertex& vertex : part.vertices) {
        if (!std::ranges::all_of(vertex.position, [](float value) { return std::isfinite(value); })) {
            return fail("has a position that is not a finite number");
        }
        for (const float value : vertex.uv) {
            const Result<> valid =
                check_range("a texture coordinate", value, -max_texture_repeats, max_texture_repeats, "");
            if (!valid) return valid;
        }
    }
    return {};
}

}  // namespace

Result<size_t> ModelBuilder::texture(const std::string& name, const std::function<Result<Image>()>& load) {
    if (const auto known = texture_names_.find(name); known != texture_names_.end()) return known->second;
    if (textures_.size() == max_model_textures)
        return fail("has more than the limit of {} textures", max_model_textures);
    Result<Image> image = load();
    if (!image) return fail(image);
    texels_ += image->values().size();
    if (texels_ > max_model_texels) return fail("its textures have more than the limit of {} pixels", max_model_texels);
    textures_.push_back(std::move(*image));
    return texture_names_[name] = textures_.size() - 1;
}

Result<size_t> ModelBuilder::white_texture() {
    return texture("", [] { return Image(SampleRect::of_size(1, 1), {255, 255, 255, 255}); });
}

Result<> ModelBuilder::add(int level, ModelPart part, bool shows_both_sides) {
    if (const Result<> valid = check_part(part); !valid) return valid;
    vertices_ += part.vertices.size();
    mend_normals(part);
    if (shows_both_sides && !part.is_foliage) add_back_faces(part);
    triangles_ += part.indices.size() / 3;
    if (triangles_ > max_model_triangles) return too_many_triangles();
    if (vertices_ > max_model_vertices) return fail("has more than the limit of {} vertices", max_model_vertices);
    if (part.indices.empty()) return {};

    std::vector<ModelPart>& parts = levels_[level];
    const auto alike = std::ranges::find_if(parts, [&](const ModelPart& other) {
        return other.texture == part.texture && other.is_foliage == part.is_foliage;
    });
    if (alike == parts.end()) {
        parts.push_back(std::move(part));
    } else {
        append_part(*alike, part);
    }
    return {};
}

Result<Model> ModelBuilder::finish() && {
    if (levels_.empty()) return fail("has no triangles");
    Model model{.textures = std::move(textures_)};
    for (auto& [number, parts] : levels_) model.levels.push_back(std::move(parts));
    return model;
}

}  // namespace fellwalk
