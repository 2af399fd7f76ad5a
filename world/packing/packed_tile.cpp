#include "world/packing/packed_tile.hpp"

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

}  // namespace

PackedTile pack_tile(const Tile& tile, const std::optional<Hash>& hash) {
    PackedTile packed{.hash = hash ? *hash : hash_of(tile),
                      .stop_errors = tile.stop_errors,
                      .height_detail = {pack_height_detail(tile.heights)},
                      .splats = pack_splats(tile),
                      .water = {pack_water(tile.water, tile.heights)},
                      .objects = {pack_objects(tile.objects)},
                      .cover = {pack_cover(tile)}};
    make_standalone(packed, tile);
    if (!tile.reserved.empty()) packed.reserved = {pack_heights(tile.reserved)};
    return packed;
}

Result<Tile> unpack_tile(TileKey key, const PackedTile& packed, const Tile* parent) {
    const auto corrupt = [&](const char* why) { return fail("tile {} is corrupt: {}", key.name(), why); };
    const std::optional<Heights> even = unpack_even_heights(key, packed, parent);
    std::optional<Heights> heights = even ? unpack_height_detail(packed.height_detail.bytes, *even) : std::nullopt;
    std::optional<Heights> reserved =
        packed.reserved.bytes.empty() ? Heights{} : unpack_heights(packed.reserved.bytes, key.samples());
    if (!heights || !reserved) return corrupt("its heights do not unpack");
    Tile tile{.key = key,
              .heights = std::move(*heights),
              .reserved = std::move(*reserved),
              .stop_errors = packed.stop_errors};
    if (!store(unpack_splats(packed.splats, tile), tile.splats)) return corrupt("its splat weights do not unpack");
    if (!store(unpack_water(packed.water.bytes, tile.heights), tile.water)) return corrupt("its water does not unpack");
    if (!(key.level == 0 ? packed.cover : packed.objects).bytes.empty())
        return corrupt("it has an image that its level cannot have");
    if (!store(unpack_objects(packed.objects.bytes, cells_of(key)), tile.objects))
        return corrupt("its objects do not unpack");
    if (!store(unpack_cover(packed.cover.bytes, tile), tile.cover)) return corrupt("its cover does not unpack");
    if (hash_of(tile) != packed.hash) return corrupt("its pixels do not match its hash");
    return tile;
}

void make_standalone(PackedTile& packed, const Tile& tile) {
    if (packed.even_heights.bytes.empty()) packed.even_heights = {pack_heights(even_samples(tile.heights))};
}

}  // namespace fellwalk
