// The tree of nodes in a glTF file, flattened.
#pragma once

#include <glm/mat4x4.hpp>

#include <optional>

#include "world/models/gltf_document.hpp"

namespace fellwalk {

struct PlacedMesh {
    const tinygltf::Mesh* mesh;
    glm::mat4 matrix;
    std::optional<int> level;  // Of detail, from its own name or the nearest above it.
};

Result<std::vector<PlacedMesh>> place_meshes(const tinygltf::Model& contents);

}  // namespace fellwalk
