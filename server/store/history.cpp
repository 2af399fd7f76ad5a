#include "server/store/history.hpp"

namespace fellwalk {

const char* const history_schema = R"(
    CREATE TABLE revisions (
        revision INTEGER PRIMARY KEY, time_ms INTEGER NOT NULL, author TEXT NOT NULL, summary TEXT NOT NULL,
        undo_first INTEGER NOT NULL, undo_last INTEGER NOT NULL, redo INTEGER NOT NULL, stroke INTEGER NOT NULL);
    CREATE TABLE patches (revision INTEGER NOT NULL, patch BLOB NOT NULL);
    CREATE INDEX patches_by_revision ON patches (revision);)";

int64_t latest_revision(Database& database) {
    return database.integer("SELECT max(revision) FROM revisions");
}

Trail trail_at(Database& database, int64_t revision) {
    Rows row = database.query("SELECT undo_first, undo_last, redo, stroke FROM revisions WHERE revision = ?", revision);
    return row.next() ? Trail{row.integer(0), row.integer(1), row.integer(2), row.integer(3)} : Trail{};
}

void add_revision(Database& database, const LogEntry& entry, const Trail& trail, std::span<const TilePatch> patches) {
    database.run("INSERT INTO revisions VALUES (?, ?, ?, ?, ?, ?, ?, ?)", entry.revision, entry.time_ms, entry.author,
                 entry.summary, trail.undo_first, trail.undo_last, trail.redo, trail.stroke);
    for (const TilePatch& patch : patches) {
        database.run("INSERT INTO patches VALUES (?, ?)", entry.revision, ByteSpan(to_bytes(patch)));
    }
}

Result<std::vector<TilePatch>> read_patches(Database& database, int64_t revision) {
    std::vector<TilePatch> patches;
    for (Rows row = database.query("SELECT patch FROM patches WHERE revision = ? ORDER BY rowid", revision);
         row.next();) {
        std::optional<TilePatch> patch = from_bytes<TilePatch>(row.blob(0));
        if (!patch) return fail("revision {} is corrupt", revision);
        patches.push_back(std::move(*patch));
    }
    return patches;
}

std::vector<LogEntry> read_log(Database& database, int64_t before) {
    std::vector<LogEntry> log;
    for (Rows row = database.query("SELECT revision, time_ms, author, summary FROM revisions WHERE revision < ? ORDER "
                                   "BY revision DESC LIMIT ?",
                                   before, int64_t{max_log_page});
         row.next();) {
        log.push_back({row.integer(0), row.integer(1), printable(row.text(2)), printable(row.text(3))});
    }
    return log;
}

}  // namespace fellwalk
