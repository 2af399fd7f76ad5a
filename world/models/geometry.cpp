#include "world/models/geometry.hpp"

#include <glm/glm.hpp>

#include <cmath>

#include "world/base/srgb.hpp"

namespace fellwalk {
namespace {

bool has_direction(glm::vec3 vector) {
    return std::isnormal(glm::dot(vector, vector));
}

// Every edge is also run along in the other direction.
bool is_closed(const ModelPart& part) {
    using Edge = std::pair<std::array<float, 3>, std::array<float, 3>>;
    std::vector<Edge> edges;
    for (size_t corner = 0; corner < part.indices.size(); ++corner) {
        const size_t next = next_corner(corner);
        edges.emplace_back(part.vertices[part.indices[corner]].position, part.vertices[part.indices[next]].position);
    }
    std::ranges::sort(edges);
    return std::ranges::all_of(edges, [&](const Edge& edge) {
        return std::ranges::binary_search(edges, Edge{edge.second, edge.first});
    });
}

void reverse_winding(ModelPart& part) {
    for (size_t first = 0; first + 2 < part.indices.size(); first += 3) {
        std::swap(part.indices[first + 1], part.indices[first + 2]);
    }
}

}  // namespace

glm::vec4 linear_colour(Rgba colour) {
    const glm::vec4 unit = glm::vec4(colour[0], colour[1], colour[2], colour[3]) / 255.0F;
    return {srgb_to_linear(unit.r), srgb_to_linear(unit.g), srgb_to_linear(unit.b), unit.a};
}

Rgba stored_colour(glm::vec4 linear) {
    const glm::vec4 light = glm::mix(linear, glm::vec4(0), glm::isnan(linear));
    return {unit_to_byte(linear_to_srgb(light.r)), unit_to_byte(linear_to_srgb(light.g)),
            unit_to_byte(linear_to_srgb(light.b)), unit_to_byte(light.a)};
}

void Extent::include(glm::vec3 point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
}

Extent extent_of(std::span<const ModelPart> parts) {
    Extent extent;
    for (const ModelPart& part : parts) {
        for (const uint32_t index : part.indices) extent.include(to_vector(part.vertices[index].position));
    }
    return extent;
}

size_t count_triangles(std::span<const ModelPart> parts) {
    size_t triangles = 0;
    for (const ModelPart& part : parts) triangles += part.indices.size() / 3;
    return triangles;
}

void transform_part(ModelPart& part, const glm::mat4& matrix) {
    // The cofactors turn normals as the inverse transpose does, and exist for a matrix that flattens.
    const glm::mat3 axes(matrix);
    const glm::mat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1]));
    const bool mirrors = glm::determinant(axes) < 0;
    for (ModelVertex& vertex : part.vertices) {
        vertex.position = to_array(matrix * glm::vec4(to_vector(vertex.position), 1));
        const glm::vec3 normal = cofactors * to_vector(vertex.normal) * (mirrors ? -1.0F : 1.0F);
        vertex.normal = to_array(has_direction(normal) ? glm::normalize(normal) : glm::vec3(0));
    }
    if (mirrors) reverse_winding(part);
}

void append_part(ModelPart& whole, const ModelPart& addition) {
    for (const uint32_t index : addition.indices) whole.indices.push_back(uint32_t(whole.vertices.size() + index));
    whole.vertices.insert(whole.vertices.end(), addition.vertices.begin(), addition.vertices.end());
}

void mend_normals(ModelPart& part) {
    for (size_t first = 0; first + 2 < part.indices.size(); first += 3) {
        const std::span<uint32_t> corners(&part.indices[first], 3);
        const auto at = [&](int corner) { return to_vector(part.vertices[corners[corner]].position); };
        const glm::vec3 facing = glm::cross(at(1) - at(0), at(2) - at(0));
        for (uint32_t& index : corners) {
            ModelVertex vertex = part.vertices[index];
            if (has_direction(to_vector(vertex.normal))) continue;
            vertex.normal = to_array(facing);
            index = uint32_t(part.vertices.size());
            part.vertices.push_back(vertex);
        }
    }
    for (ModelVertex& vertex : part.vertices) {
        const glm::vec3 normal = to_vector(vertex.normal);
        vertex.normal = to_array(has_direction(normal) ? glm::normalize(normal) : glm::vec3(0, 1, 0));
    }
}

void add_back_faces(ModelPart& part) {
    if (is_closed(part)) return;
    ModelPart back = part;
    reverse_winding(back);
    for (ModelVertex& vertex : back.vertices) vertex.normal = to_array(-to_vector(vertex.normal));
    append_part(part, back);
}

}  // namespace fellwalk
