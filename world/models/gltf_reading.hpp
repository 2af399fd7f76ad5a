// A glTF or GLB file as a Model. The caller decides what else it may read, and how pictures are decoded.
#pragma once

#include <functional>

#include "world/models/model.hpp"

namespace fellwalk {

struct GltfAccess {
    std::function<Result<Bytes>(const std::string& name)> read_file;  // A buffer or an image that the file names.
    std::function<Result<Image>(ByteSpan file)> decode_image;
};

bool is_glb(ByteSpan file);

// The file's scene, in the file's units. Nodes or meshes whose names end in LOD0 to LOD9 are levels of detail, and
// whatever has no such name belongs to every level.
Result<Model> read_gltf(ByteSpan file, const GltfAccess& access);

}  // namespace fellwalk
