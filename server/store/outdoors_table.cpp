#include "server/store/outdoors_table.hpp"

#include "world/outdoors/asset_files.hpp"
#include "world/outdoors/outdoors_format.hpp"
#include "world/outdoors/stock.hpp"

namespace fellwalk {
namespace {

Result<> add_asset(Database& database, const Hash& hash, AssetKind kind, ByteSpan file) {
    if (file.size() > max_asset_bytes)
        return fail("a file of {} MB is too large: the limit is {} MB", file.size() >> 20, max_asset_bytes >> 20);
    const Asset asset = decode_asset(file, kind);
    if (const auto* error = std::get_if<Error>(&asset))
        return error->within(kind == AssetKind::image ? "an image" : "a model");
    const ByteSpan key = hash.bytes;
    database.run("INSERT OR REPLACE INTO assets VALUES (?, ?, ?)", key, int64_t(file.size()),
                 int64_t(decoded_bytes(asset)));
    for (size_t first = 0; first < file.size(); first += asset_part_bytes) {
        database.run("INSERT OR REPLACE INTO asset_parts VALUES (?, ?, ?)", key, int64_t(first / asset_part_bytes),
                     file.subspan(first, std::min(asset_part_bytes, file.size() - first)));
    }
    return {};
}

}  // namespace

// Assets are never dropped, since a revert may name them again. `stock_assets` lets a world follow a stock file that a
// later Fellwalk has redrawn.
const char* const outdoors_schema = R"(
    CREATE TABLE outdoors (revision INTEGER PRIMARY KEY, description BLOB NOT NULL);
    CREATE TABLE assets (hash BLOB PRIMARY KEY, file_bytes INTEGER NOT NULL, decoded_bytes INTEGER NOT NULL);
    CREATE TABLE asset_parts (hash BLOB, part INTEGER, bytes BLOB NOT NULL, PRIMARY KEY (hash, part));
    CREATE TABLE stock_assets (hash BLOB PRIMARY KEY, name TEXT NOT NULL);)";

Result<Outdoors> read_outdoors(Database& database, int64_t revision) {
    Rows row =
        database.query("SELECT description FROM outdoors WHERE revision <= ? ORDER BY revision DESC LIMIT 1", revision);
    std::optional<Outdoors> outdoors = row.next() ? from_bytes<Outdoors>(row.blob(0)) : std::nullopt;
    if (!outdoors) return fail("is damaged: its outdoors description does not parse");
    for_each_asset(*outdoors, [&](Hash& hash, AssetKind /*kind*/) {
        Rows stock = database.query("SELECT name FROM stock_assets WHERE hash = ?", ByteSpan(hash.bytes));
        if (stock.next()) hash = stock_hash(stock.text(0)).value_or(hash);
    });
    return std::move(*outdoors);
}

void write_outdoors(Database& database, int64_t revision, const Outdoors& outdoors) {
    database.run("INSERT INTO outdoors VALUES (?, ?)", revision, ByteSpan(to_bytes(outdoors)));
    for (const auto& [hash, kind] : named_assets(outdoors)) {
        if (const std::optional<std::string_view> name = stock_file(hash))
            database.run("INSERT OR IGNORE INTO stock_assets VALUES (?, ?)", ByteSpan(hash.bytes), *name);
    }
}

bool changes_outdoors(Database& database, int64_t revision) {
    return database.integer("SELECT count(*) FROM outdoors WHERE revision = ?", revision) > 0;
}

Result<> add_assets(Database& database, const Outdoors& before, const Outdoors& outdoors,
                    std::span<const AssetFile> files) {
    const std::map<Hash, AssetKind> named = named_assets(outdoors), named_before = named_assets(before);
    for (const AssetFile& file : files) {
        const auto entry = named.find(hash_of(file.bytes));
        if (entry == named.end() || stock_file(entry->first)) continue;
        if (const Result<> added = add_asset(database, entry->first, entry->second, file.bytes); !added) return added;
    }
    size_t file_bytes = 0, memory_bytes = 0;
    for (const auto& [hash, kind] : named) {
        Rows row = database.query("SELECT file_bytes, decoded_bytes FROM assets WHERE hash = ?", ByteSpan(hash.bytes));
        if (row.next()) {
            file_bytes += size_t(row.integer(0));
            memory_bytes += size_t(row.integer(1));
        } else if (!stock_file(hash) && !named_before.contains(hash)) {
            return fail("the description names an image or a model that the world does not have");
        }
    }
    if (file_bytes <= max_total_asset_bytes && memory_bytes <= max_total_decoded_bytes) return {};
    return fail("the world's images and models would take {} MB, and {} MB decoded; the limits are {} and {} MB",
                file_bytes >> 20, memory_bytes >> 20, max_total_asset_bytes >> 20, max_total_decoded_bytes >> 20);
}

AssetPart read_asset_part(Database& database, const AssetRequest& request) {
    Rows row =
        database.query("SELECT file_bytes, bytes FROM assets JOIN asset_parts USING (hash) WHERE hash = ? AND part = ?",
                       ByteSpan(request.hash.bytes), int64_t{request.part});
    if (!row.next() || size_t(row.integer(0)) > max_asset_bytes || row.blob(1).size() > asset_part_bytes)
        return {request.hash, request.part};
    const ByteSpan bytes = row.blob(1);
    return {request.hash, request.part, size_t(row.integer(0)), {bytes.begin(), bytes.end()}};
}

}  // namespace fellwalk
