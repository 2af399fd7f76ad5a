#include "world/models/gltf_reading.hpp"

#include <glm/glm.hpp>

#include <cmath>
#include <numeric>
#include <set>

#include "world/models/geometry.hpp"
#include "world/models/gltf_scene.hpp"
#include "world/models/model_builder.hpp"
#include "world/models/model_limits.hpp"

namespace fellwalk {
namespace {

// What we keep of a material.
struct Paint {
    size_t texture = 0;
    glm::vec4 tint{1};
    int uv_set = 0;
    glm::mat3x2 uv_matrix{1};
    bool has_holes = false, shows_both_sides = false;
};

const tinygltf::Value& member(const tinygltf::Value& object, const std::string& name) {
    static const tinygltf::Value absent;
    return object.Has(name) ? object.Get(name) : absent;
}

float number_or(const tinygltf::Value& value, float otherwise) {
    return value.IsNumber() ? float(value.GetNumberAsDouble()) : otherwise;
}

glm::vec2 pair_or(const tinygltf::Value& value, float otherwise) {
    if (value.ArrayLen() != 2) return glm::vec2(otherwise);
    return {number_or(value.Get(0), otherwise), number_or(value.Get(1), otherwise)};
}

void apply_texture_transform(Paint& paint, const tinygltf::ExtensionMap& extensions) {
    const auto found = extensions.find("KHR_texture_transform");
    if (found == extensions.end()) return;
    const tinygltf::Value& transform = found->second;
    const float turn = number_or(member(transform, "rotation"), 0);
    const glm::vec2 scale = pair_or(member(transform, "scale"), 1);
    paint.uv_matrix = {glm::vec2(std::cos(turn), -std::sin(turn)) * scale.x,
                       glm::vec2(std::sin(turn), std::cos(turn)) * scale.y, pair_or(member(transform, "offset"), 0)};
    if (const tinygltf::Value& set = member(transform, "texCoord"); set.IsInt()) paint.uv_set = set.GetNumberAsInt();
}

// Scales alpha, so that what lay below the cutoff lies below one half.
Image with_cutoff(Image image, double cutoff) {
    if (cutoff == 0.5) return image;
    for (Rgba& texel : image.values()) {
        texel[3] = cutoff > 0 ? uint8_t(std::min(std::round(texel[3] * 0.5 / cutoff), 255.0)) : 255;
    }
    return image;
}

// Unrolls strips and fans.
std::vector<uint32_t> triangle_list(std::vector<uint32_t> indices, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) return indices;
    std::vector<uint32_t> list;
    for (size_t at = 0; at + 2 < indices.size(); ++at) {
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
            list.insert(list.end(), {indices[0], indices[at + 1], indices[at + 2]});
        } else {
            list.insert(list.end(), {indices[at], indices[at + 1 + at % 2], indices[at + 2 - at % 2]});
        }
    }
    return list;
}

class GltfReader {
public:
    GltfReader(const GltfDocument& document, const GltfAccess& access) : document_(document), access_(access) {}

    Result<Model> read(const std::vector<PlacedMesh>& scene) && {
        std::set<int> levels;
        size_t primitives = 0;
        for (const PlacedMesh& placed : scene) {
            if (placed.level) levels.insert(*placed.level);
            primitives += placed.mesh->primitives.size();
        }
        if (primitives > max_gltf_list) return fail("has more than the limit of {} parts", max_gltf_list);
        if (levels.empty()) levels.insert(0);
        for (const int level : levels) {
            for (const PlacedMesh& placed : scene) {
                if (placed.level.value_or(level) != level) continue;
                for (const tinygltf::Primitive& primitive : placed.mesh->primitives) {
                    if (const Result<> added = add(level, primitive, placed.matrix); !added) return fail(added);
                }
            }
        }
        return std::move(builder_).finish();
    }

private:
    Result<size_t> read_texture(int texture, double cutoff) {
        if (texture == -1) return builder_.white_texture();
        const Result<const tinygltf::Texture*> found = find_item(document_.contents().textures, texture, "texture");
        if (!found) return fail(found);
        const int image = (*found)->source;
        return builder_.texture(fmt::format("{} {}", image, cutoff), [&]() -> Result<Image> {
            Result<Image> decoded = document_.image_file(image).and_then(access_.decode_image);
            if (!decoded) return decoded.error().within(document_.image_name(image));
            return with_cutoff(std::move(*decoded), cutoff);
        });
    }

    Result<Paint> read_paint(int index) {
        if (index == -1) return builder_.white_texture().map([](size_t white) { return Paint{white}; });
        const Result<const tinygltf::Material*> found = find_item(document_.contents().materials, index, "material");
        if (!found) return fail(found);
        const tinygltf::Material& material = **found;
        const tinygltf::TextureInfo& map = material.pbrMetallicRoughness.baseColorTexture;
        const bool is_mask = material.alphaMode == "MASK";
        const Result<size_t> texture = read_texture(map.index, is_mask ? material.alphaCutoff : 0.5);
        if (!texture) return fail(texture);

        Paint paint{.texture = *texture,
                    .uv_set = map.texCoord,
                    .has_holes = is_mask || (material.alphaMode == "BLEND" && map.index != -1),
                    .shows_both_sides = material.doubleSided};
        if (const std::vector<double>& tint = material.pbrMetallicRoughness.baseColorFactor; tint.size() == 4) {
            paint.tint = {tint[0], tint[1], tint[2], 1};
        }
        apply_texture_transform(paint, map.extensions);
        return paint;
    }

    Result<std::vector<glm::vec4>> read_attribute(const tinygltf::Primitive& primitive, const std::string& name,
                                                  size_t count, glm::vec4 otherwise) const {
        const auto found = primitive.attributes.find(name);
        if (found == primitive.attributes.end()) return std::vector(count, otherwise);
        Result<std::vector<glm::vec4>> values = document_.vectors(found->second);
        if (values && values->size() != count)
            return fail("has {} of {} for {} positions", values->size(), name, count);
        return values;
    }

    Result<std::vector<ModelVertex>> read_vertices(const tinygltf::Primitive& primitive, const Paint& paint) const {
        const auto positions = document_.vectors(primitive.attributes.at("POSITION"));
        if (!positions) return fail(positions);
        const size_t count = positions->size();
        const auto normals = read_attribute(primitive, "NORMAL", count, glm::vec4(0));
        if (!normals) return fail(normals);
        const auto uvs = read_attribute(primitive, fmt::format("TEXCOORD_{}", paint.uv_set), count, glm::vec4(0));
        if (!uvs) return fail(uvs);
        const auto colours = read_attribute(primitive, "COLOR_0", count, glm::vec4(1));
        if (!colours) return fail(colours);

        std::vector<ModelVertex> vertices(count);
        for (size_t at = 0; at < count; ++at) {
            const glm::vec2 uv = paint.uv_matrix * glm::vec3(glm::vec2((*uvs)[at]), 1);
            vertices[at] = {to_array((*positions)[at]),
                            to_array((*normals)[at]),
                            {uv.x, uv.y},
                            stored_colour((*colours)[at] * paint.tint)};
        }
        return vertices;
    }

    Result<> add(int level, const tinygltf::Primitive& primitive, const glm::mat4& matrix) {
        const bool has_area = primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.mode <= TINYGLTF_MODE_TRIANGLE_FAN;
        if (!has_area || !primitive.attributes.contains("POSITION")) return {};
        const Result<Paint> paint = read_paint(primitive.material);
        if (!paint) return fail(paint);
        Result<std::vector<ModelVertex>> vertices = read_vertices(primitive, *paint);
        if (!vertices) return fail(vertices);

        Result<std::vector<uint32_t>> indices = std::vector<uint32_t>(vertices->size());
        std::iota(indices->begin(), indices->end(), 0);
        if (primitive.indices != -1) indices = document_.indices(primitive.indices);
        if (!indices) return fail(indices);

        ModelPart part{std::move(*vertices), triangle_list(std::move(*indices), primitive.mode), paint->texture,
                       paint->has_holes};
        transform_part(part, matrix);
        return builder_.add(level, std::move(part), paint->shows_both_sides);
    }

    const GltfDocument& document_;
    const GltfAccess& access_;
    ModelBuilder builder_;
};

Result<Model> check_reach(Model model) {
    for (const std::vector<ModelPart>& level : model.levels) {
        for (const ModelPart& part : level) {
            for (const ModelVertex& vertex : part.vertices) {
                const glm::vec3 reach = glm::abs(to_vector(vertex.position));
                const Result<> near = check_range("the distance from its foot to a vertex",
                                                  std::max({reach.x, reach.y, reach.z}), 0, max_model_reach_m);
                if (!near) return fail(near);
            }
        }
    }
    return model;
}

}  // namespace

Result<Model> read_gltf(ByteSpan file, const GltfAccess& access) {
    const Result<GltfDocument> document = GltfDocument::parse(file, access);
    if (!document) return fail(document);
    const Result<std::vector<PlacedMesh>> scene = place_meshes(document->contents());
    if (!scene) return fail(scene);
    return GltfReader(*document, access).read(*scene);
}

Result<Model> decode_model(ByteSpan glb) {
    if (glb.size() > max_model_bytes) return fail("has {} bytes, and the limit is {}", glb.size(), max_model_bytes);
    if (!is_glb(glb)) return fail("is not a GLB file");
    const GltfAccess sealed{
        .read_file = [](const std::string&) { return fail("names another file, and must hold everything itself"); },
        .decode_image = [](ByteSpan file) { return decode_png(file, max_model_texture_side); }};
    return read_gltf(glb, sealed).and_then(check_reach);
}

}  // namespace fellwalk
