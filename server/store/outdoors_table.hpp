// A world's outdoors description at each revision that changed it, and the files of its assets by content hash. Call
// these inside the database's `read` or `write`.
#pragma once

#include "net/messages.hpp"
#include "server/store/database.hpp"

namespace fellwalk {

extern const char* const outdoors_schema;

// As it stood at that revision.
Result<Outdoors> read_outdoors(Database& database, int64_t revision = std::numeric_limits<int64_t>::max());
void write_outdoors(Database& database, int64_t revision, const Outdoors& outdoors);
bool changes_outdoors(Database& database, int64_t revision);

// Keeps those of `files` that `outdoors` names. Fails if one does not decode, if an asset that `before` did not name is
// nowhere to be found, or if together they are too large.
Result<> add_assets(Database& database, const Outdoors& before, const Outdoors& outdoors,
                    std::span<const AssetFile> files);

AssetPart read_asset_part(Database& database, const AssetRequest& request);

}  // namespace fellwalk
