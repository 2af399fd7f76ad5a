// An object's shape, as the renderer takes it. It is in metres, with y up and its foot at the origin.
#pragma once

#include "world/base/png.hpp"

namespace fellwalk {

struct ModelVertex {
    std::array<float, 3> position{}, normal{0, 1, 0};
    std::array<float, 2> uv{};        // From the top left of the texture, which repeats.
    Rgba colour{255, 255, 255, 255};  // sRGB. It multiplies the texture.
};

struct ModelPart {
    std::vector<ModelVertex> vertices;
    std::vector<uint32_t> indices;  // Anticlockwise, seen from outside.
    size_t texture = 0;
    bool is_foliage = false;  // Both sides show, and texels with an alpha below one half are holes.
};

struct Model {
    std::vector<std::vector<ModelPart>> levels;  // Of detail, finest first. There is at least one, and none is empty.
    std::vector<Image> textures;                 // sRGB. A part with no texture of its own has a white pixel.
};

// From a GLB file that holds everything itself. The bytes may come from anyone: it never opens another file.
Result<Model> decode_model(ByteSpan glb);

Bytes encode_model(const Model& model);

}  // namespace fellwalk
