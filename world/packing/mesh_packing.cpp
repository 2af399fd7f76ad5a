#include "world/packing/mesh_packing.hpp"

#include <meshoptimizer.h>

#include <mutex>

#include "world/baking/baked_mesh.hpp"
#include "world/base/serialize.hpp"
#include "world/packing/compression.hpp"

namespace fellwalk {
namespace {

constexpr int max_vertices = tile_samples * tile_samples, max_triangles = 2 * tile_cells * tile_cells;

static_assert(sizeof(BakedVertex) == 4 && std::endian::native == std::endian::little, "vertices are coded as bytes");

struct CodedMesh {
    uint16_t error = 0;
    size_t vertex_count = 0, triangle_count = 0;
    Bytes vertices, indices;
};

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, CodedMesh& mesh) {
    return stream.integer(mesh.error) && stream.integer(mesh.vertex_count, 4, max_vertices) &&
           stream.integer(mesh.triangle_count, 2, max_triangles) &&
           stream.bytes(mesh.vertices, max_packed_mesh_bytes) && stream.bytes(mesh.indices, max_packed_mesh_bytes);
}

size_t vertex_code_bound(const BakedMesh& mesh) {
    return meshopt_encodeVertexBufferBound(mesh.vertices.size(), sizeof(BakedVertex));
}

size_t index_code_bound(const BakedMesh& mesh) {
    return meshopt_encodeIndexBufferBound(mesh.indices.size(), mesh.vertices.size());
}

}  // namespace

Bytes pack_mesh(BakedMesh mesh) {
    static std::once_flag version_chosen;
    std::call_once(version_chosen, meshopt_encodeIndexVersion, 1);  // The one of glTF's EXT_meshopt_compression.

    std::vector<BakedVertex>& vertices = mesh.vertices;
    std::vector<uint16_t>& indices = mesh.indices;
    // Both codecs are made for triangles in strips, and vertices in order of first use.
    meshopt_optimizeVertexCacheStrip(indices.data(), indices.data(), indices.size(), vertices.size());
    meshopt_optimizeVertexFetch(vertices.data(), indices.data(), indices.size(), vertices.data(), vertices.size(),
                                sizeof(BakedVertex));
    Bytes vertex_code(vertex_code_bound(mesh)), index_code(index_code_bound(mesh));
    vertex_code.resize(meshopt_encodeVertexBuffer(vertex_code.data(), vertex_code.size(), vertices.data(),
                                                  vertices.size(), sizeof(BakedVertex)));
    index_code.resize(meshopt_encodeIndexBuffer(index_code.data(), index_code.size(), indices.data(), indices.size()));
    return to_bytes(CodedMesh{mesh.error, vertices.size(), indices.size() / 3,
                              compress(vertex_code, Redundancy::skewed), compress(index_code, Redundancy::skewed)});
}

std::optional<BakedMesh> unpack_mesh(ByteSpan packed) {
    const std::optional<CodedMesh> coded = from_bytes<CodedMesh>(packed);
    if (!coded) return std::nullopt;
    BakedMesh mesh{std::vector<BakedVertex>(coded->vertex_count), std::vector<uint16_t>(3 * coded->triangle_count),
                   coded->error};
    const std::optional<Bytes> vertex_code = decompress(coded->vertices, vertex_code_bound(mesh));
    const std::optional<Bytes> index_code = decompress(coded->indices, index_code_bound(mesh));
    const bool is_decoded = vertex_code && index_code &&
                            meshopt_decodeVertexBuffer(mesh.vertices.data(), mesh.vertices.size(), sizeof(BakedVertex),
                                                       vertex_code->data(), vertex_code->size()) == 0 &&
                            meshopt_decodeIndexBuffer(mesh.indices.data(), mesh.indices.size(), index_code->data(),
                                                      index_code->size()) == 0;
    return is_decoded && is_sound(mesh) ? std::optional(std::move(mesh)) : std::nullopt;
}

}  // namespace fellwalk
