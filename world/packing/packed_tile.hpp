// A tile as the store, the wire and the client's cache hold it. It is packed once, for all of them.
#pragma once

#include "world/base/hash.hpp"
#include "world/base/serialize.hpp"
#include "world/packing/mesh_packing.hpp"
#include "world/tiles/tile.hpp"

namespace fellwalk {

// Above the size of an image of pure noise.
constexpr size_t max_packed_image_bytes = 72'000;

struct PackedImage {
    Bytes bytes;  // Empty for an image that holds only its default.
};

struct PackedMesh {
    Hash source;  // Names what it was baked from, so that a server can tell when to bake it again.
    Bytes bytes;
};

struct PackedTile {
    Hash hash;
    StopErrors stop_errors{};
    PackedImage even_heights;  // The quarter of the samples that the parent holds too; a sender may leave it out.
    PackedImage height_detail;
    PackedImage reserved;
    Bytes splats;  // All of them together.
    PackedImage water, objects, cover;
    std::optional<PackedMesh> mesh;  // A baked tile has this in place of its heights.

    TerrainForm form() const { return mesh ? TerrainForm::mesh : TerrainForm::images; }
};

// `hash` saves working it out again.
PackedTile pack_tile(const Tile& tile, const std::optional<Hash>& hash = {});

// Its hash covers the mesh as well as the pixels.
PackedTile pack_baked_tile(const Tile& baked, const Hash& source);

// Fails unless the pixels match the tile's hash. `parent` is needed only if the even heights were left out.
Result<Tile> unpack_tile(TileKey key, const PackedTile& packed, const Tile* parent = nullptr);

// Puts back the even heights, if a sender left them out.
void make_standalone(PackedTile& packed, const Tile& tile);

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, PackedImage& image) {
    return stream.bytes(image.bytes, max_packed_image_bytes);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, PackedMesh& mesh) {
    return serialize(stream, mesh.source) && stream.bytes(mesh.bytes, max_packed_mesh_bytes);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, StopErrors& errors) {
    return std::ranges::all_of(errors, [&](uint16_t& error) { return stream.integer(error); });
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, PackedTile& tile) {
    return serialize(stream, tile.hash) && serialize(stream, tile.stop_errors) &&
           serialize(stream, tile.even_heights) && serialize(stream, tile.height_detail) &&
           serialize(stream, tile.reserved) && stream.bytes(tile.splats, max_splat_images * max_packed_image_bytes) &&
           serialize(stream, tile.water) && serialize(stream, tile.objects) && serialize(stream, tile.cover) &&
           stream.optional(tile.mesh);
}

}  // namespace fellwalk
