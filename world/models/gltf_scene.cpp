#include "world/models/gltf_scene.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace fellwalk {
namespace {

std::optional<int> named_level(std::string_view name, std::optional<int> otherwise) {
    if (name.empty() || name.back() < '0' || name.back() > '9') return otherwise;
    return name.substr(0, name.size() - 1).ends_with("LOD") ? name.back() - '0' : otherwise;
}

glm::dmat4 node_matrix(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) return glm::make_mat4(node.matrix.data());
    glm::dmat4 matrix(1);
    if (node.translation.size() == 3) matrix = glm::translate(matrix, glm::make_vec3(node.translation.data()));
    if (const std::vector<double>& turn = node.rotation; turn.size() == 4) {
        matrix *= glm::mat4_cast(glm::normalize(glm::dquat(turn[3], turn[0], turn[1], turn[2])));
    }
    if (node.scale.size() == 3) matrix = glm::scale(matrix, glm::make_vec3(node.scale.data()));
    return matrix;
}

}  // namespace

Result<std::vector<PlacedMesh>> place_meshes(const tinygltf::Model& contents) {
    const Result<const tinygltf::Scene*> scene =
        find_item(contents.scenes, std::max(contents.defaultScene, 0), "scene");
    if (!scene) return fail(scene);

    struct Visit {
        int node;
        glm::dmat4 parent_matrix;
        std::optional<int> parent_level;
    };
    std::vector<Visit> visits;
    for (const int root : (*scene)->nodes) visits.push_back({root, glm::dmat4(1)});

    std::vector<PlacedMesh> placed;
    std::vector<bool> seen(contents.nodes.size());
    for (size_t next = 0; next < visits.size(); ++next) {
        const Visit visit = visits[next];
        const Result<const tinygltf::Node*> found = find_item(contents.nodes, visit.node, "node");
        if (!found) return fail(found);
        if (seen[visit.node]) return fail("node {} is in the scene more than once", visit.node);
        seen[visit.node] = true;

        const tinygltf::Node& node = **found;
        const glm::dmat4 matrix = visit.parent_matrix * node_matrix(node);
        const std::optional<int> level = named_level(node.name, visit.parent_level);
        for (const int child : node.children) visits.push_back({child, matrix, level});
        if (node.mesh == -1) continue;
        const Result<const tinygltf::Mesh*> mesh = find_item(contents.meshes, node.mesh, "mesh");
        if (!mesh) return fail(mesh);
        placed.push_back({*mesh, glm::mat4(matrix), named_level((*mesh)->name, level)});
    }
    return placed;
}

}  // namespace fellwalk
