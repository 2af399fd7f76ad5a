#include <glm/gtc/type_precision.hpp>
#include <tiny_gltf.h>

#include <sstream>

#include "world/models/geometry.hpp"
#include "world/models/scene.hpp"

namespace fellwalk {
namespace {

template <class T>
int append(std::vector<T>& items, T item) {
    items.push_back(std::move(item));
    return int(items.size()) - 1;
}

template <class T>
int add_view(tinygltf::Model& file, const std::vector<T>& values, int target) {
    Bytes& buffer = file.buffers.front().data;
    tinygltf::BufferView view;
    view.buffer = 0;
    view.byteOffset = buffer.size();
    view.byteLength = values.size() * sizeof(T);
    view.target = target;
    const auto* bytes = reinterpret_cast<const uint8_t*>(values.data());
    buffer.insert(buffer.end(), bytes, bytes + view.byteLength);
    buffer.resize((buffer.size() + 3) / 4 * 4);
    return append(file.bufferViews, view);
}

template <class T>
int add_accessor(tinygltf::Model& file, const std::vector<T>& values, int type, int component_type) {
    const bool is_index = type == TINYGLTF_TYPE_SCALAR;
    tinygltf::Accessor accessor;
    accessor.bufferView =
        add_view(file, values, is_index ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER : TINYGLTF_TARGET_ARRAY_BUFFER);
    accessor.count = values.size();
    accessor.type = type;
    accessor.componentType = component_type;
    accessor.normalized = !is_index && component_type != TINYGLTF_COMPONENT_TYPE_FLOAT;
    return append(file.accessors, accessor);
}

int add_indices(tinygltf::Model& file, const ModelPart& part) {
    if (part.vertices.size() > std::numeric_limits<uint16_t>::max()) {
        return add_accessor(file, part.indices, TINYGLTF_TYPE_SCALAR, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
    }
    const std::vector<uint16_t> narrow(part.indices.begin(), part.indices.end());
    return add_accessor(file, narrow, TINYGLTF_TYPE_SCALAR, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
}

int add_material(tinygltf::Model& file, const ModelPart& part) {
    tinygltf::Material material;
    material.pbrMetallicRoughness.baseColorTexture.index = int(part.texture);
    material.pbrMetallicRoughness.metallicFactor = 0;
    material.alphaMode = part.is_foliage ? "MASK" : "OPAQUE";
    material.doubleSided = part.is_foliage;
    const auto same = std::ranges::find(file.materials, material);
    return same == file.materials.end() ? append(file.materials, material) : int(same - file.materials.begin());
}

tinygltf::Primitive add_primitive(tinygltf::Model& file, const ModelPart& part) {
    std::vector<std::array<float, 3>> positions, normals;
    std::vector<std::array<float, 2>> uvs;
    std::vector<glm::u16vec4> colours;  // glTF's are linear, and 16 bits tell every sRGB byte apart.
    Extent extent;
    for (const ModelVertex& vertex : part.vertices) {
        positions.push_back(vertex.position);
        normals.push_back(vertex.normal);
        uvs.push_back(vertex.uv);
        colours.emplace_back(linear_colour(vertex.colour) * 65'535.0F + 0.5F);
        extent.include(to_vector(vertex.position));
    }
    tinygltf::Primitive primitive;
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.attributes["POSITION"] = add_accessor(file, positions, TINYGLTF_TYPE_VEC3, TINYGLTF_COMPONENT_TYPE_FLOAT);
    file.accessors.back().minValues = {extent.low.x, extent.low.y, extent.low.z};
    file.accessors.back().maxValues = {extent.high.x, extent.high.y, extent.high.z};
    primitive.attributes["NORMAL"] = add_accessor(file, normals, TINYGLTF_TYPE_VEC3, TINYGLTF_COMPONENT_TYPE_FLOAT);
    primitive.attributes["TEXCOORD_0"] = add_accessor(file, uvs, TINYGLTF_TYPE_VEC2, TINYGLTF_COMPONENT_TYPE_FLOAT);
    primitive.attributes["COLOR_0"] =
        add_accessor(file, colours, TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
    primitive.indices = add_indices(file, part);
    primitive.material = add_material(file, part);
    return primitive;
}

void add_texture(tinygltf::Model& file, const Image& pixels) {
    const bool opaque = std::ranges::all_of(pixels.values(), [](Rgba texel) { return texel[3] == 255; });
    tinygltf::Image image;
    image.mimeType = "image/png";
    image.bufferView = add_view(file, encode_png(pixels, opaque ? Alpha::dropped : Alpha::kept), 0);
    tinygltf::Texture texture;
    texture.source = append(file.images, image);
    file.textures.push_back(texture);
}

}  // namespace

Bytes encode_scene(std::span<const std::vector<ModelPart>> meshes, std::span<const Image> textures,
                   std::span<const SceneNode> nodes) {
    tinygltf::Model file;
    file.asset.generator = "Fellwalk";
    file.buffers.emplace_back();
    file.defaultScene = append(file.scenes, {});
    for (const Image& texture : textures) add_texture(file, texture);
    for (const std::vector<ModelPart>& parts : meshes) {
        tinygltf::Mesh mesh;
        for (const ModelPart& part : parts) mesh.primitives.push_back(add_primitive(file, part));
        append(file.meshes, mesh);
    }
    const SceneNode unmoved;
    for (const SceneNode& placed : nodes) {
        tinygltf::Node node;
        node.name = placed.name;
        node.mesh = int(placed.mesh);
        if (placed.translation != unmoved.translation)
            node.translation.assign(placed.translation.begin(), placed.translation.end());
        if (placed.rotation != unmoved.rotation) node.rotation.assign(placed.rotation.begin(), placed.rotation.end());
        file.scenes.front().nodes.push_back(append(file.nodes, std::move(node)));
    }
    std::ostringstream stream;
    tinygltf::TinyGLTF().WriteGltfSceneToStream(&file, stream, false, true);
    const std::string bytes = std::move(stream).str();
    return {bytes.begin(), bytes.end()};
}

Bytes encode_model(const Model& model) {
    std::vector<SceneNode> nodes;
    for (size_t level = 0; level < model.levels.size(); ++level) nodes.push_back({fmt::format("LOD{}", level), level});
    return encode_scene(model.levels, model.textures, nodes);
}

}  // namespace fellwalk
