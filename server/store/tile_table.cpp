#include "server/store/tile_table.hpp"

#include <utility>

#include "world/base/clock.hpp"

namespace fellwalk {
namespace {

constexpr int64_t touch_after_ms = 600'000;

// What a tile's rows, indexes and part-filled pages take on top of its own bytes.
constexpr int64_t overhead_bytes = 1'500;

}  // namespace

// The triggers keep the cache's size, and drop contents that no tile uses, whichever program writes.
const char* const TileTable::schema = R"(
    CREATE TABLE contents (hash BLOB PRIMARY KEY, packed BLOB NOT NULL);
    CREATE TABLE tiles (
        world INTEGER, level INTEGER, x INTEGER, z INTEGER,
        hash BLOB NOT NULL, stop_errors BLOB NOT NULL, cached_bytes INTEGER NOT NULL, used_ms INTEGER,
        PRIMARY KEY (world, level, x, z)) WITHOUT ROWID;
    CREATE INDEX tiles_by_hash ON tiles (hash);
    CREATE INDEX tiles_by_use ON tiles (used_ms) WHERE used_ms IS NOT NULL;
    CREATE TABLE cache (bytes INTEGER NOT NULL);
    INSERT INTO cache VALUES (0);
    CREATE TRIGGER tile_added AFTER INSERT ON tiles BEGIN
        UPDATE cache SET bytes = bytes + NEW.cached_bytes;
    END;
    CREATE TRIGGER tile_dropped AFTER DELETE ON tiles BEGIN
        UPDATE cache SET bytes = bytes - OLD.cached_bytes;
        DELETE FROM contents WHERE hash = OLD.hash AND NOT EXISTS (SELECT 1 FROM tiles WHERE hash = OLD.hash);
    END;)";

std::optional<StoredTile> TileTable::find(TileKey key) {
    Rows row = database_.query(
        "SELECT packed, stop_errors, used_ms FROM tiles LEFT JOIN contents USING (hash) "
        "WHERE world = ? AND level = ? AND x = ? AND z = ?",
        world_id_, key.level, key.x, key.z);
    if (!row.next()) return std::nullopt;
    StoredTile stored{from_bytes<PackedTile>(row.blob(0)), !row.is_null(2)};
    stored.needs_touch = stored.is_cached && unix_time_ms() - row.integer(2) > touch_after_ms;
    Reader errors(row.blob(1));
    if (stored.packed && !serialize(errors, stored.packed->stop_errors)) stored.packed.reset();
    return stored;
}

bool TileTable::is_kept(TileKey key) {
    return database_.integer("SELECT used_ms IS NULL FROM tiles WHERE world = ? AND level = ? AND x = ? AND z = ?",
                             world_id_, key.level, key.x, key.z) != 0;
}

void TileTable::keep(TileKey key, const PackedTile& tile) {
    put(key, tile, std::nullopt);
}

void TileTable::cache(TileKey key, const PackedTile& tile, int64_t capacity_bytes) {
    if (is_kept(key)) return;
    put(key, tile, unix_time_ms());
    for (int64_t bytes = cached_bytes(), before = -1; bytes > capacity_bytes && bytes != before;) {
        database_.run(
            "DELETE FROM tiles WHERE (world, level, x, z) = "
            "(SELECT world, level, x, z FROM tiles WHERE used_ms IS NOT NULL ORDER BY used_ms LIMIT 1)");
        before = std::exchange(bytes, cached_bytes());
    }
}

int64_t TileTable::cached_bytes() {
    return database_.integer("SELECT bytes FROM cache");
}

void TileTable::put(TileKey key, const PackedTile& tile, std::optional<int64_t> used_ms) {
    // Tiles with equal pixels share their contents, and may still differ in their errors.
    PackedTile contents = tile;
    Writer errors;
    static_cast<void>(serialize(errors, contents.stop_errors));
    contents.stop_errors = {};
    const Bytes packed = to_bytes(contents);
    const ByteSpan hash = tile.hash.bytes;
    database_.run("DELETE FROM tiles WHERE world = ? AND level = ? AND x = ? AND z = ?", world_id_, key.level, key.x,
                  key.z);
    database_.run("INSERT OR REPLACE INTO contents VALUES (?, ?)", hash, ByteSpan(packed));
    database_.run("INSERT INTO tiles VALUES (?, ?, ?, ?, ?, ?, ?, ?)", world_id_, key.level, key.x, key.z, hash,
                  ByteSpan(errors.take()), used_ms ? int64_t(packed.size()) + overhead_bytes : 0, used_ms);
}

}  // namespace fellwalk
