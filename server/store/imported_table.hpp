// The source of an imported world: its description and its blocks. They are written once, and never change.
#pragma once

#include "server/store/database.hpp"
#include "world/imported/imported_source.hpp"

namespace fellwalk {

// Inside the transaction that makes the world. The first makes the tables.
void write_imported_map(Database& database, const ImportedMap& map);
void write_imported_block(Database& database, BlockKey key, ByteSpan packed);

// Null if the world has none. The source reads from `database`, which must outlast it.
Result<std::unique_ptr<ImportedSource>> open_imported_source(Database& database, const WorldShape& shape);

}  // namespace fellwalk
