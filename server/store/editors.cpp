#include "server/store/editors.hpp"

#include <cstdlib>

namespace fellwalk {

const char* const editors_schema = "CREATE TABLE editors (key TEXT PRIMARY KEY, name TEXT NOT NULL);";

std::vector<Editor> list_editors(Database& database) {
    std::vector<Editor> editors;
    for (Rows row = database.query("SELECT key, name FROM editors ORDER BY rowid"); row.next();) {
        editors.push_back({PublicKey::parse(row.text(0)).value_or(PublicKey{}), printable(row.text(1))});
    }
    return editors;
}

std::optional<Editor> find_editor(Database& database, const PublicKey& key) {
    Rows row = database.query("SELECT name FROM editors WHERE key = ?", key.text());
    return row.next() ? std::optional(Editor{key, row.text(0)}) : std::nullopt;
}

Result<> add_editor(Database& database, const Editor& editor) {
    if (editor.name.size() > max_name_bytes)
        return fail("a name may have {} bytes, and this has {}", max_name_bytes, editor.name.size());
    database.run("INSERT INTO editors VALUES (?1, ?2) ON CONFLICT DO UPDATE SET name = ?2", editor.key.text(),
                 printable(editor.name));
    if (database.integer("SELECT count(*) FROM editors") > int64_t(max_editors))
        return fail("a world may have {} editors", max_editors);
    return {};
}

Result<> remove_editor(Database& database, const PublicKey& key) {
    if (!find_editor(database, key)) return fail("{} is not an editor", key.text());
    if (database.integer("SELECT count(*) FROM editors") == 1)
        return fail("{} is the only editor; add another first", key.text());
    database.run("DELETE FROM editors WHERE key = ?", key.text());
    return {};
}

Result<Editor> local_user() {
    const char* login = std::getenv("USER");
    return Identity::of_user().map([&](const Identity& identity) {
        return Editor{identity.public_key(), std::string(login != nullptr ? login : "owner").substr(0, max_name_bytes)};
    });
}

}  // namespace fellwalk
