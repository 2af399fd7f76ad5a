#include "server/store/world_file.hpp"

#include <random>

#include "net/address.hpp"
#include "server/store/editors.hpp"
#include "server/store/history.hpp"
#include "server/store/imported_table.hpp"
#include "server/store/outdoors_table.hpp"
#include "server/store/players_table.hpp"
#include "world/outdoors/stock.hpp"

namespace fellwalk {
namespace {

namespace fs = std::filesystem;

constexpr int application_id = 0x46454c4c;  // "FELL"

constexpr const char* shared_journal = "PRAGMA journal_mode = WAL";  // So that players read while an editor writes.

constexpr const char* schema = R"(
    CREATE TABLE world (
        id INTEGER NOT NULL, source TEXT NOT NULL,
        spacing_m REAL NOT NULL, low_m REAL NOT NULL, step_m REAL NOT NULL, size_x_m REAL, size_z_m REAL,
        spawn_x_m REAL NOT NULL, spawn_z_m REAL NOT NULL, spawn_heading_degrees REAL NOT NULL,
        generator TEXT, generator_version INTEGER, georeference TEXT NOT NULL);
    CREATE TABLE generator_settings (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;)";

int64_t random_id() {
    std::random_device device;
    return std::uniform_int_distribution<int64_t>(1)(device);
}

void write_header(Database& database, int64_t id, const NewWorld& world) {
    database.run_script(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {};", application_id, world_format_version));
    for (const char* part :
         {schema, TileTable::schema, history_schema, editors_schema, outdoors_schema, players_schema})
        database.run_script(part);
    const WorldShape& shape = world.source.shape();
    const Spawn spawn = choose_spawn(world.source);
    database.run("INSERT INTO world VALUES (?, ?, ?, ?, ?, NULL, NULL, ?, ?, ?, NULL, NULL, ?)", id,
                 printable(world.description.substr(0, WorldInfo::max_source_bytes)), shape.spacing_m,
                 shape.range.low_m, shape.range.step_m, spawn.place.x_m, spawn.place.z_m, spawn.heading_degrees,
                 world.georeference);
    if (shape.size) database.run("UPDATE world SET size_x_m = ?, size_z_m = ?", shape.size->x_m, shape.size->z_m);
    Outdoors outdoors = stock_outdoors();
    outdoors.sea_level_m = world.source.sea_level_m();
    write_outdoors(database, 0, outdoors);
    if (!world.generator) return;
    const GeneratorChoice& choice = world.generator->choice;
    database.run("UPDATE world SET generator = ?, generator_version = ?", choice.name, world.generator->version);
    database.run("INSERT INTO generator_settings VALUES ('seed', ?)", int64_t(choice.seed));
    for (const auto& [name, value] : choice.values)
        database.run("INSERT INTO generator_settings VALUES (?, ?)", name, value);
}

Result<> write_world(const fs::path& file, int64_t id, const NewWorld& world) {
    const Result<std::unique_ptr<Database>> opened = Database::open(file, Database::Mode::create);
    if (!opened) return fail(opened);
    Database& database = **opened;
    const Result<> written = database.write(Durability::durable, [&] {
        write_header(database, id, world);
        return add_editor(database, world.owner).and_then([&] {
            return world.write_source ? world.write_source(database) : Result<>{};
        });
    });
    database.run_script(shared_journal);
    return first_failure({written, database.take_status()});
}

}  // namespace

Result<> check_name_is_free(const fs::path& file) {
    if (file.string().starts_with(url_scheme) || !file.has_filename())
        return fail("\"{}\": a new world needs the name of a file", file.string());
    std::error_code ignored;
    if (!fs::exists(fs::symlink_status(file, ignored))) return {};
    if (file.extension() != ".fell")
        return fail("{}: already exists; the name of the new world comes first, and ends in .fell", file.string());
    return fail("{}: already exists; remove it first, or choose another name", file.string());
}

Result<> create_world(const fs::path& file, const NewWorld& world) {
    if (const Result<> free = check_name_is_free(file); !free) return free;
    std::error_code error;
    const int64_t id = random_id();
    const fs::path draft = fmt::format("{}.{:x}.part", file.string(), id);
    Result<> done = write_world(draft, id, world);
    if (done && !check_name_is_free(file)) done = fail("was made by another program meanwhile");
    if (done) {
        remove_database(file);  // SQLite would replay a journal that a deleted world of this name left behind.
        fs::rename(draft, file, error);
        if (error) done = fail("{}", error.message());
    }
    remove_database(draft);
    return done ? done : done.error().within(file.string());
}

Result<> create_generated_world(const fs::path& file, const GeneratorChoice& choice, const Editor& owner) {
    return make_generator(choice).and_then([&](const Generator& generator) {
        return create_world(
            file, {*generator.source, fmt::format("{}, seed {}", choice.name, choice.seed), owner, generator});
    });
}

Result<std::unique_ptr<WorldFile>> WorldFile::open(const fs::path& file, int64_t cache_bytes) {
    Result<std::unique_ptr<Database>> database = Database::open(file, Database::Mode::existing);
    if (!database) return database.error().within(file.string());
    std::unique_ptr<WorldFile> world(new WorldFile(file.string(), std::move(*database), cache_bytes));
    const Result<> read = world->database_->read([&] { return world->read_header(); });
    if (read) return world;
    if (world->database_->found_damage())
        return fail("{}: not a Fellwalk world, or a damaged one ({})", file.string(), read.error().message);
    return read.error().within(file.string());
}

Result<> WorldFile::read_header() {
    if (database_->integer("PRAGMA application_id") != application_id) return fail("not a Fellwalk world");
    if (const int64_t version = database_->integer("PRAGMA user_version"); version != world_format_version) {
        return fail("has format {}, and this Fellwalk reads format {}", version, world_format_version);
    }
    Rows row = database_->query("SELECT * FROM world");
    if (!row.next()) return fail("is damaged: it has no description");
    info_ = {.id = row.integer(0),
             .shape = {row.real(2), {row.real(3), row.real(4)}},
             .spawn = {{row.real(7), row.real(8)}, row.real(9)},
             .source = printable(row.text(1)),
             .revision = latest_revision(*database_),
             .georeference = row.text(12)};
    if (!row.is_null(5)) info_.shape.size = GroundPos{row.real(5), row.real(6)};
    if (to_bytes(info_).empty()) return fail("is damaged: its description is out of range");
    Result<Outdoors> outdoors = read_outdoors(*database_);
    if (!outdoors) return fail(outdoors);
    outdoors_ = std::move(*outdoors);
    if (!row.is_null(10)) return read_generator(printable(row.text(10)), row.integer(11));
    return open_imported_source(*database_, info_.shape).map([&](auto source) { imported_ = std::move(source); });
}

Result<> WorldFile::read_generator(const std::string& name, int64_t version) {
    GeneratorChoice choice{name};
    for (Rows row = database_->query("SELECT name, value FROM generator_settings"); row.next();) {
        if (row.text(0) == "seed") {
            choice.seed = uint64_t(row.integer(1));
        } else {
            choice.values[row.text(0)] = row.real(1);
        }
    }
    const Result<Generator> generator = make_generator(choice);
    if (!generator || generator->version != version)
        return fail("needs version {} of the generator {}, which this Fellwalk lacks", version, name);
    generator_ = generator->source;
    return {};
}

// Empties `stored` if it was a damaged copy of generated land.
Result<TilePtr> WorldFile::resolve(TileKey key, std::optional<StoredTile>& stored) const {
    if (!info_.shape.holds(key)) return fail("tile {} is not part of the world", key.name());
    if (const auto kept = lately_kept_.find(key); kept != lately_kept_.end() && stored && stored->packed) {
        const auto& [hash, tile] = kept->second;
        if (hash == stored->packed->hash && tile->stop_errors == stored->packed->stop_errors) return tile;
    }
    if (stored) {
        Result<Tile> tile = stored->packed ? unpack_tile(key, *stored->packed)
                                           : fail("tile {} is corrupt: its record does not parse", key.name());
        if (tile) return std::make_shared<const Tile>(std::move(*tile));
        if (!stored->is_cached) return fail(tile);
        stored.reset();
    }
    return make(key).map([](Tile tile) { return std::make_shared<const Tile>(std::move(tile)); });
}

Result<Tile> WorldFile::make(TileKey key) const {
    if (imported_) return imported_->tile(key);
    if (!generator_) return fail("tile {} is missing", key.name());
    return make_tile(*generator_, key);
}

void WorldFile::keep(const Tile& tile, const PackedTile& packed) {
    constexpr size_t max_remembered = 64;
    tiles().keep(tile.key, packed);
    if (lately_kept_.size() >= max_remembered) lately_kept_.clear();
    lately_kept_[tile.key] = {packed.hash, std::make_shared<const Tile>(tile)};
}

Result<> WorldFile::copy_to(const fs::path& file) {
    database_->run("VACUUM INTO ?", fs::absolute(file).string());
    return named(database_->take_status())
        .and_then([&] { return Database::open(file, Database::Mode::existing); })
        .and_then([](const std::unique_ptr<Database>& copy) {
            copy->run_script(shared_journal);
            return copy->take_status();
        });
}

Result<TilePtr> WorldFile::read(TileKey key) {
    std::optional<StoredTile> stored = tiles().find(key);
    return resolve(key, stored);
}

Result<LoadedTile> WorldFile::load(TileKey key) {
    std::optional<StoredTile> stored = tiles().find(key);
    const Result<TilePtr> tile = database_->take_status().and_then([&] { return resolve(key, stored); });
    if (!tile) return tile.error().within(name_);
    LoadedTile loaded{*tile, stored && stored->packed ? std::move(*stored->packed) : pack_tile(**tile)};
    if (!stored || stored->needs_touch) {
        // If the file is busy, full or read-only, the tile is only generated again next time.
        static_cast<void>(database_->write(Durability::cache, [&] {
            tiles().cache(key, loaded.packed, cache_bytes_);
            return Result<>{};
        }));
    }
    return loaded;
}

}  // namespace fellwalk
