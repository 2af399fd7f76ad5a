#include "tools/world/model_obj.hpp"

#include <glm/glm.hpp>
#include <tiny_obj_loader.h>

#include <set>
#include <sstream>

#include "tools/world/picture_files.hpp"
#include "world/base/srgb.hpp"
#include "world/models/geometry.hpp"
#include "world/models/model_builder.hpp"
#include "world/models/model_limits.hpp"

namespace fellwalk {
namespace {

constexpr size_t max_face_corners = 1'000;  // Cutting a face into triangles takes more than quadratic time.

std::vector<std::string> words_of(const std::string& line) {
    std::istringstream stream(line);
    return {std::istream_iterator<std::string>(stream), {}};
}

// The line may name several files, or one that has spaces in its name.
Result<> append_libraries(std::string& libraries, const std::vector<std::string>& line, ModelFolder& folder) {
    std::string name;
    for (size_t word = 1; word < line.size(); ++word) {
        name += name.empty() ? line[word] : " " + line[word];
        if (!name.ends_with(".mtl") && word + 1 < line.size()) continue;
        const Result<Bytes> file = folder.read(std::exchange(name, ""));
        if (!file) return fail(file);
        libraries.append(file->begin(), file->end()).push_back('\n');
    }
    return {};
}

// Checks the limits before tinyobjloader starts, and gives the text of every MTL file.
Result<std::string> survey(const std::string& text, ModelFolder& folder) {
    std::istringstream lines(text);
    std::string libraries;
    size_t triangles = 0;
    for (std::string line; std::getline(lines >> std::ws, line);) {
        if (!line.starts_with('f') && !line.starts_with("mtllib")) continue;
        const std::vector<std::string> words = words_of(line);
        if (words.front() == "mtllib") {
            if (const Result<> read = append_libraries(libraries, words, folder); !read) return fail(read);
        } else if (words.size() > 3) {
            if (words.size() - 1 > max_face_corners) {
                return fail("has a face with more than the limit of {} corners", max_face_corners);
            }
            triangles += words.size() - 3;
            if (triangles > max_model_triangles) return too_many_triangles();
        }
    }
    return libraries;
}

template <int Size>
Result<glm::vec<Size, float>> element(const std::vector<float>& values, int index) {
    if (index < 0 || size_t(index) >= values.size() / Size) return fail("a face uses a vertex that is missing");
    glm::vec<Size, float> vector;
    for (int component = 0; component < Size; ++component) vector[component] = values[size_t(index) * Size + component];
    return vector;
}

Result<ModelVertex> read_corner(const tinyobj::attrib_t& lists, const tinyobj::index_t& corner,
                                const tinyobj::material_t* material) {
    const Result<glm::vec3> position = element<3>(lists.vertices, corner.vertex_index);
    const Result<glm::vec3> normal =
        corner.normal_index == -1 ? glm::vec3(0) : element<3>(lists.normals, corner.normal_index);
    Result<glm::vec2> uv =
        corner.texcoord_index == -1 ? glm::vec2(0) : element<2>(lists.texcoords, corner.texcoord_index);
    if (!position) return fail(position);
    if (!normal) return fail(normal);
    if (!uv) return fail(uv);

    const glm::vec3 painted = element<3>(lists.colors, corner.vertex_index).value_or(glm::vec3(1));
    glm::vec3 colour{srgb_to_linear(painted.r), srgb_to_linear(painted.g), srgb_to_linear(painted.b)};
    if (material != nullptr && material->diffuse_texname.empty()) {
        // A texture replaces this colour, which exporters often leave grey or black beside one.
        colour *= glm::vec3(material->diffuse[0], material->diffuse[1], material->diffuse[2]);
    } else if (material != nullptr) {
        const tinyobj::texture_option_t& map = material->diffuse_texopt;
        *uv = *uv * glm::vec2(map.scale[0], map.scale[1]) + glm::vec2(map.origin_offset[0], map.origin_offset[1]);
    }
    return ModelVertex{to_array(*position), to_array(*normal), {uv->x, 1 - uv->y}, stored_colour({colour, 1})};
}

// Corners with no normal, in one smoothing group, share the mean of their faces' normals.
void smooth_normals(std::vector<ModelVertex>& corners, const std::vector<unsigned>& face_groups) {
    std::map<std::pair<unsigned, std::array<float, 3>>, glm::vec3> sums;
    std::vector<std::pair<ModelVertex*, const glm::vec3*>> takers;
    for (size_t corner = 0; corner < corners.size(); ++corner) {
        const size_t face = corner / 3;
        if (face_groups[face] == 0 || to_vector(corners[corner].normal) != glm::vec3(0)) continue;
        const auto at = [&](size_t which) { return to_vector(corners[3 * face + which].position); };
        glm::vec3& sum = sums.try_emplace({face_groups[face], corners[corner].position}, 0).first->second;
        sum += glm::cross(at(1) - at(0), at(2) - at(0));
        takers.emplace_back(&corners[corner], &sum);
    }
    for (const auto& [vertex, sum] : takers) vertex->normal = to_array(*sum);
}

bool has_holes(const Image& image) {
    return std::ranges::any_of(image.values(), [](Rgba texel) { return texel[3] < 128; });
}

class ObjReader {
public:
    ObjReader(const tinyobj::attrib_t& lists, const std::vector<tinyobj::material_t>& materials, ModelFolder& folder)
        : lists_(lists), materials_(materials), folder_(folder) {}

    Result<Model> read(const std::vector<tinyobj::shape_t>& shapes) && {
        for (const tinyobj::shape_t& shape : shapes) {
            if (const Result<> added = add(shape.mesh); !added) return fail(added);
        }
        return std::move(builder_).finish();
    }

private:
    const tinyobj::material_t* material_of(const tinyobj::mesh_t& mesh, size_t face) const {
        return mesh.material_ids[face] < 0 ? nullptr : &materials_.at(mesh.material_ids[face]);
    }

    Result<Image> read_picture_named(const std::string& name) {
        const Result<Bytes> file = folder_.read(name);
        if (!file) return fail(file);
        Result<Image> image = decode_model_texture(*file);
        if (!image) return image.error().within(name);
        return image;
    }

    // The mask is the alpha of its picture if that has holes, and otherwise its brightness.
    Result<Image> read_masked(const std::string& colour_name, const std::string& mask_name) {
        if (mask_name.empty() || mask_name == colour_name) return read_picture_named(colour_name);
        const Result<Image> mask = read_picture_named(mask_name);
        if (!mask) return mask;
        Result<Image> image =
            colour_name.empty() ? Image(mask->rect(), {255, 255, 255}) : read_picture_named(colour_name);
        if (!image) return image;
        const Image fitted = resized(*mask, image->rect(), Pixels::data, Edges::wrap);
        const int channel = has_holes(*mask) ? 3 : 0;
        for_each_sample(image->rect(), [&](int x, int y) { (*image)(x, y)[3] = fitted(x, y)[channel]; });
        return image;
    }

    Result<ModelPart> empty_part(const tinyobj::material_t* material) {
        if (material == nullptr || (material->diffuse_texname.empty() && material->alpha_texname.empty())) {
            return builder_.white_texture().map([](size_t white) { return ModelPart{.texture = white}; });
        }
        const std::string name = material->diffuse_texname + '\n' + material->alpha_texname;
        const Result<size_t> texture = builder_.texture(name, [&] {
            Result<Image> image = read_masked(material->diffuse_texname, material->alpha_texname);
            if (image && has_holes(*image)) holed_textures_.insert(name);
            return image;
        });
        if (!texture) return fail(texture);
        return ModelPart{.texture = *texture, .is_foliage = holed_textures_.contains(name)};
    }

    Result<> add(const tinyobj::mesh_t& mesh) {
        std::vector<ModelVertex> corners;
        for (const tinyobj::index_t& index : mesh.indices) {
            const Result<ModelVertex> corner = read_corner(lists_, index, material_of(mesh, corners.size() / 3));
            if (!corner) return fail(corner);
            corners.push_back(*corner);
        }
        smooth_normals(corners, mesh.smoothing_group_ids);
        for (size_t face = 0; face < corners.size() / 3; ++face) {
            Result<ModelPart> part = empty_part(material_of(mesh, face));
            if (!part) return fail(part);
            part->vertices = {corners[3 * face], corners[3 * face + 1], corners[3 * face + 2]};
            part->indices = {0, 1, 2};
            if (const Result<> added = builder_.add(0, std::move(*part)); !added) return added;
        }
        return {};
    }

    const tinyobj::attrib_t& lists_;
    const std::vector<tinyobj::material_t>& materials_;
    ModelFolder& folder_;
    ModelBuilder builder_;
    std::set<std::string> holed_textures_;
};

}  // namespace

Result<Model> read_obj(const std::string& text, ModelFolder& folder) {
    const Result<std::string> libraries = survey(text, folder);
    if (!libraries) return fail(libraries);

    std::istringstream obj(text), mtl(*libraries);
    tinyobj::MaterialStreamReader material_reader(mtl);
    tinyobj::attrib_t lists;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> materials;
    std::string warnings, error;
    if (!tinyobj::LoadObj(&lists, &shapes, &materials, &warnings, &error, &obj, &material_reader)) {
        return fail("is not valid OBJ ({})", error.substr(0, error.find('\n')));
    }
    // It drops some such faces, and only warns.
    if (warnings.find("out of bounds") != std::string::npos || warnings.find("invalid vertex") != std::string::npos) {
        return fail("a face uses a vertex that is missing");
    }
    return ObjReader(lists, materials, folder).read(shapes);
}

}  // namespace fellwalk
