// Measuring and mending the triangles of a model, for the code that reads and makes models.
#pragma once

#include <glm/mat4x4.hpp>

#include <limits>

#include "world/models/model.hpp"

namespace fellwalk {

inline glm::vec3 to_vector(const std::array<float, 3>& values) {
    return {values[0], values[1], values[2]};
}

inline std::array<float, 3> to_array(glm::vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

// Between sRGB bytes and linear light, from 0 to 1. Alpha is linear in both.
glm::vec4 linear_colour(Rgba colour);
Rgba stored_colour(glm::vec4 linear);

// The place in a list of indices that follows this one around its triangle.
constexpr size_t next_corner(size_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

struct Extent {
    glm::vec3 low{std::numeric_limits<float>::max()}, high{std::numeric_limits<float>::lowest()};

    void include(glm::vec3 point);
    bool empty() const { return low.x > high.x; }
    glm::vec3 size() const { return high - low; }
    glm::vec3 centre() const { return (low + high) / 2.0F; }
};

Extent extent_of(std::span<const ModelPart> parts);
size_t count_triangles(std::span<const ModelPart> parts);

// A mirroring matrix leaves the outside outside.
void transform_part(ModelPart& part, const glm::mat4& matrix);

void append_part(ModelPart& whole, const ModelPart& addition);

// Makes each normal a unit long. A corner whose normal is zero takes that of its triangle.
void mend_normals(ModelPart& part);

// Makes both sides of a solid part show. A closed surface hides its own back, and is left as it is.
void add_back_faces(ModelPart& part);

}  // namespace fellwalk
