// A user's model file, made into the one GLB that a world keeps.
#pragma once

#include <array>
#include <filesystem>
#include <optional>

#include "world/base/bytes.hpp"
#include "world/base/result.hpp"
#include "world/outdoors/outdoors.hpp"

namespace fellwalk {

// Give at most one. With neither, the file's unit is the metre.
struct ModelOptions {
    std::optional<double> scale;
    std::optional<double> height_m;
};

struct ModelFile {
    Bytes glb;                       // decode_model accepts it.
    std::array<double, 3> size_m{};  // Width, height above the ground, and depth.
    size_t triangles = 0;            // At the finest level of detail.
    Collider collider;               // Around the trunk of a tree, and the whole of anything else.
};

// A glTF, GLB or OBJ file, with the files that it names. It gains a foot at the origin and coarser levels of detail.
// Errors name the file.
Result<ModelFile> read_model(const std::filesystem::path& path, const ModelOptions& options);

}  // namespace fellwalk
