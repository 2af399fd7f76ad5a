#include "world/packing/packed_tile.hpp"

#include "world/baking/baked_mesh.hpp"
#include "world/packing/height_packing.hpp"
#include "world/packing/object_packing.hpp"
#include "world/packing/splat_packing.hpp"
#include "world/packing/water_packing.hpp"
#include "world/tiles/objects.hpp"
#include "world/tiles/tile_images.hpp"

namespace fellwalk {
namespace {

std::optional<Heights> unpack_even_heights(TileKey key, const PackedTile& packed, const Tile* parent) {
    if (!packed.even_heights.bytes.empty()) return unpack_heights(packed.even_heights.bytes, key.samples_in_parent());
    if (parent == nullptr) return std::nullopt;
    return parent->heights.cropped(key.samples_in_parent());
}

template <class T>
bool store(std::optional<T> unpacked, T& field) {
    if (unpacked) field = std::move(*unpacked);
    return unpacked.has_value();
}

bool unpack_height_images(const PackedTile& packed, const Tile* parent, Tile& tile) {
    const std::optional<Heights> even = unpack_even_heights(tile.key, packed, parent);
    return even && store(unpack_height_detail(packed.height_detail.bytes, *even), tile.heights) &&
           (packed.reserved.bytes.empty() ||
            store(unpack_heights(packed.reserved.bytes, tile.key.samples()), tile.reserved));
}

PackedTile pack_all_but_heights(const Tile& tile, const Hash& hash) {
    return {.hash = hash,
            .stop_errors = tile.stop_errors,
            .splats = pack_splats(tile),
            .water = {pack_water(tile.water, tile.heights)},
            .objects = {pack_objects(tile.objects)},
            .cover = {pack_cover(tile)}};
}

Hash hash_of_baked(const Tile& baked, const PackedMesh& mesh) {
    Bytes content = to_bytes(mesh);
    std::ranges::copy(hash_of(baked).bytes, std::back_inserter(content));
    return hash_of(content);
}

}  // namespace

PackedTile pack_tile(const Tile& tile, const std::optional<Hash>& hash) {
    PackedTile packed = pack_all_but_heights(tile, hash ? *hash : hash_of(tile));
    packed.height_detail = {pack_height_detail(tile.heights)};
    make_standalone(packed, tile);
    if (!tile.reserved.empty()) packed.reserved = {pack_heights(tile.reserved)};
    return packed;
}

PackedTile pack_baked_tile(const Tile& baked, const Hash& source) {
    PackedMesh mesh{source, pack_mesh(baked.mesh)};
    PackedTile packed = pack_all_but_heights(baked, hash_of_baked(baked, mesh));
    packed.mesh = std::move(mesh);
    return packed;
}

Result<Tile> unpack_tile(TileKey key, const PackedTile& packed, const Tile* parent) {
    const auto corrupt = [&](const char* why) { return fail("tile {} is corrupt: {}", key.name(), why); };
    Tile tile{.key = key, .stop_errors = packed.stop_errors};
    if (packed.mesh) {
        if (!store(unpack_mesh(packed.mesh->bytes), tile.mesh)) return corrupt("its mesh does not unpack");
        tile.heights = heights_of(tile.mesh, key);
    } else if (!unpack_height_images(packed, parent, tile)) {
        return corrupt("its heights do not unpack");
    }
    if (!store(unpack_splats(packed.splats, tile), tile.splats)) return corrupt("its splat weights do not unpack");
    if (!store(unpack_water(packed.water.bytes, tile.heights), tile.water)) return corrupt("its water does not unpack");
    if (!(key.level == 0 ? packed.cover : packed.objects).bytes.empty())
        return corrupt("it has an image that its level cannot have");
    if (!store(unpack_objects(packed.objects.bytes, cells_of(key)), tile.objects))
        return corrupt("its objects do not unpack");
    if (!store(unpack_cover(packed.cover.bytes, tile), tile.cover)) return corrupt("its cover does not unpack");
    if ((packed.mesh ? hash_of_baked(tile, *packed.mesh) : hash_of(tile)) != packed.hash)
        return corrupt("its pixels do not match its hash");
    return tile;
}

void make_standalone(PackedTile& packed, const Tile& tile) {
    if (!packed.mesh && packed.even_heights.bytes.empty())
        packed.even_heights = {pack_heights(even_samples(tile.heights))};
}

}  // namespace fellwalk
