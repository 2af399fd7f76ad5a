// What an editor can ask of a world, and what it answers. A file and a running server take the same commands.
#pragma once

#include "net/plain_text.hpp"
#include "net/secure/identity.hpp"
#include "net/secure/password.hpp"
#include "world/edit/edits.hpp"
#include "world/outdoors/outdoors.hpp"

namespace fellwalk {

constexpr size_t max_name_bytes = 64, max_text_bytes = 600;
constexpr size_t max_log_page = 1'000, max_editors = 1'000, max_listed_players = 10'000;
constexpr int greatest_max_players = 4'000;

// All of these as one step, or none of them.
struct ApplyEdits {
    std::vector<Edit> edits;
    int64_t stroke = 0;  // Consecutive steps that share a stroke other than 0 are undone together.
};

struct Undo {};
struct Redo {};

struct Revert {
    int64_t revision = 0;
};

// Newest first, from just below `before`.
struct ReadLog {
    int64_t before = std::numeric_limits<int64_t>::max();
};

struct Editor {
    PublicKey key;
    std::string name;
};

struct ListEditors {};

struct AddEditor {
    Editor editor;
};

struct RemoveEditor {
    PublicKey key;
};

struct AssetFile {
    Bytes bytes;
};

// Replaces the description, unless another editor has changed it meanwhile: see Outcome::was_outdated.
struct ChangeOutdoors {
    Outdoors based_on, outdoors;
    bool sets_hour = false;        // From now, by the server's clock. Otherwise the time of day carries on.
    std::vector<AssetFile> files;  // Those that it names and the world lacks.
};

// Who may join. Editors always may.
struct HouseRules {
    std::optional<PasswordHash> password;
    int max_players = 2'048;
    std::string greeting;

    bool operator==(const HouseRules&) const = default;
};

// What is left at its default stays as it is.
struct SetRules {
    std::optional<PasswordHash> password;
    bool clears_password = false;
    int max_players = 0;
    bool sets_greeting = false;
    std::string greeting;
};

struct ListPlayers {};

struct Kick {
    std::string who;  // A name or a key.
    bool bans = false;
    std::string reason;
};

struct Unban {
    std::string who;
};

using Command = std::variant<ApplyEdits, Undo, Redo, Revert, ReadLog, ListEditors, AddEditor, RemoveEditor,
                             ChangeOutdoors, SetRules, ListPlayers, Kick, Unban>;

struct KnownPlayer {
    PublicKey key;
    std::string name;
    GroundPos place;
    bool is_present = false, is_banned = false;
};

struct LogEntry {
    int64_t revision = 0;
    int64_t time_ms = 0;  // Since 1970.
    std::string author, summary;
};

struct Outcome {
    int64_t revision = 0;  // The world's, afterwards.
    int64_t tiles_changed = 0;
    int64_t samples_clamped = 0;  // Heights that stopped at an end of the world's range.
    std::vector<LogEntry> log;
    std::vector<Editor> editors;
    bool outdoors_changed = false;
    bool was_outdated = false;         // Nothing was done. Read the description again, and make the change to that.
    std::vector<KnownPlayer> players;  // Those listed, or the one kicked or unbanned.
    HouseRules rules;                  // After SetRules.
};

}  // namespace fellwalk
