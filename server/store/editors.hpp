// Who may change a world through a server. Call these inside the database's `read` or `write`.
#pragma once

#include "net/commands.hpp"
#include "server/store/database.hpp"

namespace fellwalk {

extern const char* const editors_schema;

std::vector<Editor> list_editors(Database& database);
std::optional<Editor> find_editor(Database& database, const PublicKey& key);

// A key that is already listed takes the new name.
Result<> add_editor(Database& database, const Editor& editor);

// The last editor stays.
Result<> remove_editor(Database& database, const PublicKey& key);

// The user of this computer, under their login name.
Result<Editor> local_user();

}  // namespace fellwalk
