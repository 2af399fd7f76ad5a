// Tiles kept on disk between visits, by content hash. It is one SQLite file, so two clients may share it and a crash
// cannot tear it. It never fails: whatever it cannot read or write is simply downloaded again. One thread owns it.
#pragma once

#include "server/store/tile_table.hpp"

namespace fellwalk {

struct CacheSettings {
    std::filesystem::path file;  // Empty for no cache.
    int64_t capacity_bytes = int64_t{512} << 20;
    std::filesystem::path stock_folder;  // The client's `assets`. What it holds is never downloaded.

    static CacheSettings of_user();
};

struct CachedTile {
    Tile tile;
    Hash hash;
};

class TileCache {
public:
    TileCache(CacheSettings settings, int64_t world_id);

    // Only if its pixels still match its hash.
    std::optional<CachedTile> find(TileKey key, TerrainForm form = TerrainForm::images);

    // `packed` must stand alone.
    void store(TileKey key, const PackedTile& packed);

private:
    Result<> open();
    void recover(const Result<>& status);

    CacheSettings settings_;
    int64_t world_id_;
    std::unique_ptr<Database> database_;
    bool started_over_ = false;
};

}  // namespace fellwalk
