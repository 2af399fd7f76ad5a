// A stored mesh names the tile that it was baked from. So an edit, by any program, has nothing to do to make it stale.
#include "server/store/world_file.hpp"
#include "world/baking/bake.hpp"
#include "world/tiles/tile_images.hpp"

namespace fellwalk {
namespace {

// An edit of finer land can change a tile's stop errors, and leave its pixels as they were.
Hash name_of_source(const Hash& pixels, const StopErrors& stop_errors) {
    return hash_of(to_bytes(PackedTile{pixels, stop_errors}));
}

}  // namespace

bool WorldFile::is_up_to_date(TileKey key, const StoredTile& baked) {
    if (!baked.packed || !baked.packed->mesh) return false;
    const std::optional<StoredTile> source = tiles().find(key);
    if (!source) return true;  // An edited tile is never dropped, so this one is as it was made.
    return source->packed &&
           baked.packed->mesh->source == name_of_source(source->packed->hash, source->packed->stop_errors);
}

Result<LoadedTile> WorldFile::bake(TileKey key, std::optional<StoredTile> source) const {
    return resolve(key, source).map([&](const TilePtr& tile) {
        const auto baked = std::make_shared<const Tile>(fellwalk::bake(*tile, bake_error(info_.shape, key.level)));
        return LoadedTile{baked, pack_baked_tile(*baked, name_of_source(hash_of(*tile), tile->stop_errors))};
    });
}

Result<LoadedTile> WorldFile::load_baked(TileKey key) {
    TileTable meshes = tiles(TerrainForm::mesh);
    const std::optional<StoredTile> stored = meshes.find(key);
    std::optional<LoadedTile> found;
    if (stored && stored->packed && is_up_to_date(key, *stored)) {
        if (Result<Tile> tile = unpack_tile(key, *stored->packed))
            found = {std::make_shared<const Tile>(std::move(*tile)), *stored->packed};
    }
    const std::optional<StoredTile> source = found ? std::nullopt : tiles().find(key);
    Result<LoadedTile> loaded =
        database_->take_status().and_then([&] { return found ? Result<LoadedTile>(*found) : bake(key, source); });
    if (!loaded) return loaded.error().within(name_);
    if (found && stored && !stored->needs_touch) return loaded;

    // If the file is busy, full or read-only, the tile is only baked again next time.
    static_cast<void>(database_->write(Durability::cache, [&] {
        meshes.is_kept(key) ? meshes.keep(key, loaded->packed) : meshes.cache(key, loaded->packed, cache_bytes_);
        return Result<>{};
    }));
    return loaded;
}

}  // namespace fellwalk
