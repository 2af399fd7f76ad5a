#include "server/store/players_table.hpp"

#include "net/company.hpp"
#include "server/store/editors.hpp"
#include "world/base/clock.hpp"

namespace fellwalk {
namespace {

constexpr int64_t max_bans = 5'000;
constexpr int64_t kick_kept_ms = 60'000;  // Long enough for every server on the file to notice.

PublicKey key_in(const Rows& row, int column) {
    return PublicKey::parse(row.text(column)).value_or(PublicKey{});
}

std::string text_in(const Rows& row, int column, size_t max_bytes) {
    return printable(row.text(column).substr(0, max_bytes));
}

Result<KnownPlayer> identify(Database& database, const std::string& who) {
    if (const Result<PublicKey> key = PublicKey::parse(who)) {
        const std::optional<SavedPlayer> saved = find_player(database, *key);
        return KnownPlayer{*key, saved ? saved->name : key->text().substr(0, 8)};
    }
    Rows row = database.query("SELECT key, name FROM players WHERE name = ? COLLATE NOCASE LIMIT 2", who);
    if (!row.next()) return fail("no player is called \"{}\"", who);
    KnownPlayer player{key_in(row, 0), text_in(row, 1, max_player_name_bytes)};
    if (row.next()) return fail("several players have been called \"{}\"; give the key that `players` lists", who);
    return player;
}

}  // namespace

const char* const players_schema = R"(
    CREATE TABLE players (
        key TEXT PRIMARY KEY, name TEXT NOT NULL, state BLOB NOT NULL, facing INTEGER NOT NULL,
        seen_ms INTEGER NOT NULL) WITHOUT ROWID;
    CREATE TABLE expulsions (
        key TEXT PRIMARY KEY, time_ms INTEGER NOT NULL, is_ban INTEGER NOT NULL, reason TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE rules (password BLOB, max_players INTEGER NOT NULL, greeting TEXT NOT NULL);)";

void save_player(Database& database, const PublicKey& key, const SavedPlayer& player) {
    const Bytes state = to_bytes(player.state);
    if (state.empty()) return;
    database.run("INSERT OR REPLACE INTO players VALUES (?, ?, ?, ?, ?)", key.text(), player.name, ByteSpan(state),
                 int{player.facing}, unix_time_ms());
}

std::optional<SavedPlayer> find_player(Database& database, const PublicKey& key) {
    Rows row = database.query("SELECT name, state, facing FROM players WHERE key = ?", key.text());
    const std::optional<WalkState> state = row.next() ? from_bytes<WalkState>(row.blob(1)) : std::nullopt;
    if (!state) return std::nullopt;
    return SavedPlayer{text_in(row, 0, max_player_name_bytes), *state, uint8_t(row.integer(2))};
}

std::vector<KnownPlayer> list_players(Database& database) {
    std::vector<KnownPlayer> players;
    for (Rows row = database.query("SELECT key, name, state, coalesce(is_ban, 0) AS banned "
                                   "FROM (SELECT key FROM players UNION SELECT key FROM expulsions WHERE is_ban) "
                                   "LEFT JOIN players USING (key) LEFT JOIN expulsions USING (key) ORDER BY banned "
                                   "DESC, seen_ms DESC LIMIT ?",
                                   int64_t{max_listed_players});
         row.next();) {
        const WalkState state = from_bytes<WalkState>(row.blob(2)).value_or(WalkState{});
        players.push_back(
            {key_in(row, 0), text_in(row, 1, max_player_name_bytes), state.feet.ground(), false, row.integer(3) != 0});
    }
    return players;
}

std::vector<Expulsion> list_expulsions(Database& database) {
    std::vector<Expulsion> expulsions;
    for (Rows row = database.query("SELECT key, time_ms, is_ban, reason FROM expulsions"); row.next();)
        expulsions.push_back({key_in(row, 0), row.integer(1), row.integer(2) != 0, text_in(row, 3, max_chat_bytes)});
    return expulsions;
}

Result<KnownPlayer> expel(Database& database, const Kick& command) {
    if (command.reason.size() > max_chat_bytes) return fail("a reason may have {} bytes", max_chat_bytes);
    Result<KnownPlayer> player = identify(database, command.who);
    if (!player) return player;
    if (find_editor(database, player->key))
        return fail("{} is an editor; remove them from the editors first", player->name);
    database.run("DELETE FROM expulsions WHERE NOT is_ban AND time_ms < ?", unix_time_ms() - kick_kept_ms);
    // A kick never lifts a ban.
    database.run(
        "INSERT INTO expulsions VALUES (?1, ?2, ?3, ?4) "
        "ON CONFLICT DO UPDATE SET time_ms = ?2, is_ban = ?3, reason = ?4 WHERE ?3 OR NOT is_ban",
        player->key.text(), unix_time_ms(), int{command.bans}, printable(command.reason));
    if (database.integer("SELECT count(*) FROM expulsions WHERE is_ban") > max_bans)
        return fail("a world may have {} bans", max_bans);
    player->is_banned = command.bans;
    return player;
}

Result<KnownPlayer> unban(Database& database, const Unban& command) {
    Result<KnownPlayer> player = identify(database, command.who);
    if (!player) return player;
    if (database.integer("SELECT is_ban FROM expulsions WHERE key = ?", player->key.text()) == 0)
        return fail("{} is not banned", player->name);
    database.run("DELETE FROM expulsions WHERE key = ?", player->key.text());
    return player;
}

HouseRules read_rules(Database& database) {
    Rows row = database.query("SELECT password, max_players, greeting FROM rules");
    if (!row.next()) return {};
    HouseRules rules{.max_players = int(std::clamp<int64_t>(row.integer(1), 1, greatest_max_players)),
                     .greeting = text_in(row, 2, max_text_bytes)};
    // A damaged password lets nobody in, rather than everybody.
    if (!row.is_null(0)) rules.password = from_bytes<PasswordHash>(row.blob(0)).value_or(PasswordHash{});
    return rules;
}

void write_rules(Database& database, const HouseRules& rules) {
    database.run("DELETE FROM rules");
    database.run("INSERT INTO rules VALUES (NULL, ?, ?)", rules.max_players, rules.greeting);
    if (rules.password) database.run("UPDATE rules SET password = ?", ByteSpan(to_bytes(*rules.password)));
}

Result<HouseRules> amended(HouseRules rules, const SetRules& change) {
    if (change.password || change.clears_password) rules.password = change.password;
    if (change.max_players != 0) rules.max_players = change.max_players;
    if (change.sets_greeting) rules.greeting = printable(change.greeting);
    if (rules.greeting.size() > max_text_bytes) return fail("a greeting may have {} bytes", max_text_bytes);
    return check_range("the cap on players", rules.max_players, 1, greatest_max_players, "").map([&] { return rules; });
}

}  // namespace fellwalk
