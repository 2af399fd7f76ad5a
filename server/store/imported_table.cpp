#include "server/store/imported_table.hpp"

#include "world/base/serialize.hpp"

namespace fellwalk {
namespace {

constexpr const char* schema = R"(
    CREATE TABLE imported_map (description BLOB NOT NULL);
    CREATE TABLE imported_blocks (
        layer INTEGER, level INTEGER, x INTEGER, z INTEGER, packed BLOB NOT NULL, PRIMARY KEY (layer, level, x, z));)";

Result<Bytes> read_block(Database& database, BlockKey key) {
    Rows row = database.query("SELECT packed FROM imported_blocks WHERE layer = ? AND level = ? AND x = ? AND z = ?",
                              int(key.layer), key.place.level, key.place.x, key.place.z);
    if (!row.next()) return fail("block {} of its source cannot be read", key.place.name());
    const ByteSpan packed = row.blob(0);
    return Bytes(packed.begin(), packed.end());
}

}  // namespace

void write_imported_map(Database& database, const ImportedMap& map) {
    database.run_script(schema);
    database.run("INSERT INTO imported_map VALUES (?)", ByteSpan(to_bytes(map)));
}

void write_imported_block(Database& database, BlockKey key, ByteSpan packed) {
    database.run("INSERT INTO imported_blocks VALUES (?, ?, ?, ?, ?)", int(key.layer), key.place.level, key.place.x,
                 key.place.z, packed);
}

Result<std::unique_ptr<ImportedSource>> open_imported_source(Database& database, const WorldShape& shape) {
    if (database.integer("SELECT count(*) FROM sqlite_master WHERE name = 'imported_map'") == 0) return nullptr;
    Rows row = database.query("SELECT description FROM imported_map");
    const std::optional<ImportedMap> map = row.next() ? from_bytes<ImportedMap>(row.blob(0)) : std::nullopt;
    if (!map || map->shape != shape) return fail("is damaged: the description of its source does not fit it");
    if (map->version != ImportedMap::current_version)
        return fail("needs version {} of the rules for imported land, which this Fellwalk lacks", map->version);
    return std::make_unique<ImportedSource>(*map, [&database](BlockKey key) { return read_block(database, key); });
}

}  // namespace fellwalk
