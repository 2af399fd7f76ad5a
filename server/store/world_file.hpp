// A world in its SQLite file. Each thread opens its own WorldFile, and any number of programs may share the file.
#pragma once

#include "net/commands.hpp"
#include "server/store/tile_table.hpp"
#include "world/imported/imported_source.hpp"
#include "world/sources/generators.hpp"
#include "world/world_info.hpp"

namespace fellwalk {

constexpr int world_format_version = 1;
constexpr int64_t default_world_cache_bytes = int64_t{512} << 20;

struct LoadedTile {
    TilePtr tile;
    PackedTile packed;
};

struct NewWorld {
    const Source& source;
    std::string description;
    Editor owner;
    std::optional<Generator> generator;               // Without one, `write_source` must store the land.
    std::function<Result<>(Database&)> write_source;  // Inside the transaction that makes the world.
    std::string georeference;
};

Result<> check_name_is_free(const std::filesystem::path& file);

// The file appears whole or not at all, and never replaces another.
Result<> create_world(const std::filesystem::path& file, const NewWorld& world);
Result<> create_generated_world(const std::filesystem::path& file, const GeneratorChoice& choice, const Editor& owner);

class WorldFile {
public:
    static Result<std::unique_ptr<WorldFile>> open(const std::filesystem::path& file,
                                                   int64_t cache_bytes = default_world_cache_bytes);

    // As they were when opened.
    const WorldInfo& info() const { return info_; }
    const Outdoors& outdoors() const { return outdoors_; }
    const Source* generator() const { return generator_.get(); }  // Null for an imported world.

    // As the generator or the imported raster makes it, without edits. While this thread waits, others may call it.
    Result<Tile> make(TileKey key) const;

    // From the file, or else from the generator and into the file's cache.
    Result<LoadedTile> load(TileKey key);

    // The same, inside a transaction that the caller holds. It caches nothing.
    Result<TilePtr> read(TileKey key);

    // The tile as a mesh: the stored one, or else baked now and stored.
    Result<LoadedTile> load_baked(TileKey key);

    // Whether a stored mesh is still that of its tile.
    bool is_up_to_date(TileKey key, const StoredTile& baked);

    // `source` is what `tiles()` has for the key. While this thread waits, others may call it.
    Result<LoadedTile> bake(TileKey key, std::optional<StoredTile> source) const;

    // Saves an edited tile, inside the caller's transaction.
    void keep(const Tile& tile, const PackedTile& packed);

    // A consistent copy, even while others write.
    Result<> copy_to(const std::filesystem::path& file);

    Database& database() { return *database_; }
    TileTable tiles(TerrainForm form = TerrainForm::images) { return {*database_, info_.id, form}; }

    // Puts the file's name before an error.
    Result<> named(const Result<>& result) const { return result ? result : result.error().within(name_); }

private:
    WorldFile(std::string name, std::unique_ptr<Database> database, int64_t cache_bytes)
        : name_(std::move(name)), database_(std::move(database)), cache_bytes_(cache_bytes) {}

    Result<> read_header();
    Result<> read_generator(const std::string& name, int64_t version);
    Result<TilePtr> resolve(TileKey key, std::optional<StoredTile>& stored) const;

    std::string name_;
    std::unique_ptr<Database> database_;
    int64_t cache_bytes_;
    WorldInfo info_;
    Outdoors outdoors_;
    std::shared_ptr<const Source> generator_;
    std::unique_ptr<ImportedSource> imported_;

    // A stroke's next dab wants the tiles that its last one saved. These save unpacking them, while their hash holds.
    std::unordered_map<TileKey, std::pair<Hash, TilePtr>> lately_kept_;
};

}  // namespace fellwalk
