// Many placed meshes as one GLB file, for other programs.
#pragma once

#include "world/models/model.hpp"

namespace fellwalk {

struct SceneNode {
    std::string name;
    size_t mesh = 0;
    std::array<float, 3> translation{};
    std::array<float, 4> rotation{0, 0, 0, 1};  // A quaternion: x, y, z, w.
};

// Nodes may share a mesh. The limits on a model do not apply.
Bytes encode_scene(std::span<const std::vector<ModelPart>> meshes, std::span<const Image> textures,
                   std::span<const SceneNode> nodes);

}  // namespace fellwalk
