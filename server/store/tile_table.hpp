// Packed tiles in a database, stored once for each content hash. A world file and a client's cache both use it.
// Call it inside the database's `read` or `write`.
#pragma once

#include "server/store/database.hpp"
#include "world/packing/packed_tile.hpp"

namespace fellwalk {

struct StoredTile {
    std::optional<PackedTile> packed;  // Nothing if its bytes are damaged.
    bool is_cached = false;            // Or else it is kept for good.
    bool needs_touch = false;          // It has not been marked as used for a while.
};

class TileTable {
public:
    static const char* const schema;

    // A world's baked tiles are filed as a world of their own, under the complement of its id.
    TileTable(Database& database, int64_t world_id, TerrainForm form = TerrainForm::images)
        : database_(database), world_id_(form == TerrainForm::mesh ? ~world_id : world_id) {}

    std::optional<StoredTile> find(TileKey key);
    bool is_kept(TileKey key);

    // Replaces whatever is there. A kept tile is never dropped.
    void keep(TileKey key, const PackedTile& tile);

    // Adds or refreshes a cached tile, and leaves a kept one alone. Then drops the least recently used cached tiles,
    // of any world, until the rest fit in `capacity_bytes`.
    void cache(TileKey key, const PackedTile& tile, int64_t capacity_bytes);

    int64_t cached_bytes();

private:
    void put(TileKey key, const PackedTile& tile, std::optional<int64_t> used_ms);

    Database& database_;
    int64_t world_id_;
};

}  // namespace fellwalk
