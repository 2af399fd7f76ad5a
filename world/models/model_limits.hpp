// The most that a model may ask of a client.
#pragma once

#include <cstddef>

#include "world/base/result.hpp"

namespace fellwalk {

constexpr size_t max_model_bytes = 16 << 20;
constexpr size_t max_model_triangles = 250'000;  // In all levels together.
constexpr size_t max_model_vertices = 3 * max_model_triangles;
constexpr size_t max_model_textures = 16;  // A level has at most two parts for each: one solid and one of foliage.
constexpr int max_model_texture_side = 2'048;
constexpr size_t max_model_texels = 16 << 20;  // In all textures together.
constexpr float max_model_reach_m = 500;       // From the foot, along each axis.
constexpr float max_texture_repeats = 10'000;

// Of the JSON in a glTF file.
constexpr int max_gltf_depth = 32;
constexpr size_t max_gltf_values = 200'000;
constexpr size_t max_gltf_list = 8'192;  // Nodes, meshes, accessors and the like, and the primitives placed in all.

inline tl::unexpected<Error> too_many_triangles() {
    return fail("has more than the limit of {} triangles", max_model_triangles);
}

}  // namespace fellwalk
