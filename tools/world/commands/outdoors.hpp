// What the commands that change the outdoors description share.
#pragma once

#include "tools/world/commands/commands.hpp"

namespace fellwalk {

// Puts the file among those to send, and returns the hash to name it by.
Hash attach(ChangeOutdoors& command, Bytes file);

// Applies `alter` to the world's description, and prints what that did. If another editor gets in first, it is applied
// again to theirs, so that neither change is lost.
Result<> change_outdoors(WorldAccess& world, ChangeOutdoors command, const std::function<Result<>(Outdoors&)>& alter);

// For `add NAME FILE` and `add FILE` alike: with no file, `name` is the file, and its stem is the name.
void name_after_file(std::string& name, std::filesystem::path& file);

// "stock", "none", or the first digits of the hash.
std::string describe_asset(const std::optional<Hash>& hash);

// The material or object with this name.
template <class Entry>
Result<Entry*> find_named(std::string_view kind, std::vector<Entry>& entries, std::string_view name) {
    std::vector<std::string> names;
    names.reserve(entries.size());
    for (const Entry& entry : entries) names.push_back(entry.name);
    return match_name(kind, name, names).map([&](size_t index) { return &entries[index]; });
}

void declare_materials(CLI::App& app, Commands& commands);
void declare_objects(CLI::App& app, Commands& commands);

}  // namespace fellwalk
