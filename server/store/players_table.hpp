// The players that a world has known, those sent away, and its rules for joining. Call these inside the database's
// `read` or `write`.
#pragma once

#include "net/commands.hpp"
#include "server/store/database.hpp"
#include "world/walk.hpp"

namespace fellwalk {

extern const char* const players_schema;

struct SavedPlayer {
    std::string name;
    WalkState state;
    uint8_t facing = 0;
};

void save_player(Database& database, const PublicKey& key, const SavedPlayer& player);
std::optional<SavedPlayer> find_player(Database& database, const PublicKey& key);

// The banned, and then the most recently seen.
std::vector<KnownPlayer> list_players(Database& database);

// A kick or a ban. Servers follow these, whichever program wrote them.
struct Expulsion {
    PublicKey key;
    int64_t time_ms = 0;
    bool is_ban = false;
    std::string reason;

    bool operator==(const Expulsion&) const = default;
};

std::vector<Expulsion> list_expulsions(Database& database);
Result<KnownPlayer> expel(Database& database, const Kick& command);
Result<KnownPlayer> unban(Database& database, const Unban& command);

HouseRules read_rules(Database& database);
void write_rules(Database& database, const HouseRules& rules);
Result<HouseRules> amended(HouseRules rules, const SetRules& change);

}  // namespace fellwalk
