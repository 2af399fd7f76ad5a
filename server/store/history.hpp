// A world's revisions, each with the patches that lead to it from the one before. Servers follow this table to keep
// their players current, whichever program wrote it. Call these inside the database's `read` or `write`.
#pragma once

#include "net/commands.hpp"
#include "server/store/database.hpp"
#include "world/edit/tile_patch.hpp"

namespace fellwalk {

extern const char* const history_schema;

// What undo and redo would do from a revision. Both run earlier patches backward.
struct Trail {
    int64_t undo_first = 0, undo_last = 0;  // The revisions of the latest step that still stands, or 0.
    int64_t redo = 0;                       // The latest undo that has not been redone, or 0.
    int64_t stroke = 0;
};

// 0 for a world that was never edited.
int64_t latest_revision(Database& database);

Trail trail_at(Database& database, int64_t revision);

void add_revision(Database& database, const LogEntry& entry, const Trail& trail, std::span<const TilePatch> patches);

Result<std::vector<TilePatch>> read_patches(Database& database, int64_t revision);

// A page of entries below `before`, newest first.
std::vector<LogEntry> read_log(Database& database, int64_t before);

}  // namespace fellwalk
