#include "client/session/tile_cache.hpp"

#include <spdlog/spdlog.h>

#include "world/base/user_folders.hpp"

namespace fellwalk {

CacheSettings CacheSettings::of_user() {
    return {cache_folder() / "tiles-1.sqlite"};  // The number is the format: another format is another file.
}

TileCache::TileCache(CacheSettings settings, int64_t world_id) : settings_(std::move(settings)), world_id_(world_id) {
    if (settings_.file.empty()) return;
    Result<> opened = open();
    if (!opened && database_ && database_->found_damage()) {
        recover(opened);
    } else if (!opened) {
        spdlog::warn("tiles will not be cached: {}: {}", settings_.file.string(), opened.error().message);
        database_.reset();
    }
}

Result<> TileCache::open() {
    std::error_code ignored;
    std::filesystem::create_directories(settings_.file.parent_path(), ignored);
    Result<std::unique_ptr<Database>> opened = Database::open(settings_.file, Database::Mode::create);
    if (!opened) return fail(opened);
    database_ = std::move(*opened);
    const auto has_schema = [&] { return database_->integer("SELECT count(*) FROM sqlite_schema") > 0; };
    const Result<> made = has_schema() ? Result<>{} : database_->write(Durability::durable, [&] {
        if (!has_schema()) database_->run_script(TileTable::schema);
        return Result<>{};
    });
    if (!made) return made;
    // This fails if another client is doing the same just now, and then theirs holds for both.
    database_->run_script("PRAGMA journal_mode = WAL");
    static_cast<void>(database_->take_status());
    return {};
}

void TileCache::recover(const Result<>& status) {
    if (status || !database_->found_damage()) return;
    database_.reset();
    if (std::exchange(started_over_, true)) return;
    remove_database(settings_.file);
    if (!open()) database_.reset();
}

std::optional<CachedTile> TileCache::find(TileKey key, TerrainForm form) {
    if (!database_) return std::nullopt;
    const std::optional<StoredTile> stored = TileTable(*database_, world_id_, form).find(key);
    recover(database_->take_status());
    if (!stored || !stored->packed || stored->packed->form() != form) return std::nullopt;
    Result<Tile> tile = unpack_tile(key, *stored->packed);
    if (!tile) return std::nullopt;
    if (stored->needs_touch) store(key, *stored->packed);
    return CachedTile{std::move(*tile), stored->packed->hash};
}

void TileCache::store(TileKey key, const PackedTile& packed) {
    if (!database_) return;
    recover(database_->write(Durability::cache, [&] {
        TileTable(*database_, world_id_, packed.form()).cache(key, packed, settings_.capacity_bytes);
        return Result<>{};
    }));
}

}  // namespace fellwalk
