// The bytes of commands and their outcomes.
#pragma once

#include "net/commands.hpp"
#include "world/outdoors/asset_files.hpp"
#include "world/outdoors/outdoors_format.hpp"

namespace fellwalk {

constexpr size_t max_files_per_change = 8;
constexpr int64_t year_9999_ms = 253'402'300'799'000;

template <class Stream, class Empty>
requires std::is_empty_v<Empty>
[[nodiscard]] bool serialize(Stream& /*stream*/, Empty& /*message*/) {
    return true;
}

template <class Stream>
[[nodiscard]] bool serialize_text(Stream& stream, std::string& text, size_t max_bytes) {
    if (!stream.bytes(text, max_bytes)) return false;
    if constexpr (Stream::reads) text = printable(std::move(text));
    return true;
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, ApplyEdits& command) {
    return stream.list(command.edits, max_edits_per_step) && stream.integer(command.stroke);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, Revert& command) {
    return stream.integer(command.revision);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, ReadLog& command) {
    return stream.integer(command.before);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, Editor& editor) {
    return serialize(stream, editor.key) && serialize_text(stream, editor.name, max_name_bytes);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, AddEditor& command) {
    return serialize(stream, command.editor);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, RemoveEditor& command) {
    return serialize(stream, command.key);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, LogEntry& entry) {
    return stream.integer(entry.revision, 0) && stream.integer(entry.time_ms, 0, year_9999_ms) &&
           serialize_text(stream, entry.author, max_name_bytes) &&
           serialize_text(stream, entry.summary, max_text_bytes);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, AssetFile& file) {
    return stream.bytes(file.bytes, max_asset_bytes);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, ChangeOutdoors& command) {
    return serialize(stream, command.based_on) && serialize(stream, command.outdoors) &&
           stream.integer(command.sets_hour) && stream.list(command.files, max_files_per_change);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, HouseRules& rules) {
    return stream.optional(rules.password) && stream.integer(rules.max_players, 1, greatest_max_players) &&
           serialize_text(stream, rules.greeting, max_text_bytes);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, SetRules& command) {
    return stream.optional(command.password) && stream.integer(command.clears_password) &&
           stream.integer(command.max_players) && stream.integer(command.sets_greeting) &&
           serialize_text(stream, command.greeting, max_text_bytes);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, Kick& command) {
    return serialize_text(stream, command.who, max_text_bytes) && stream.integer(command.bans) &&
           serialize_text(stream, command.reason, max_text_bytes);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, Unban& command) {
    return serialize_text(stream, command.who, max_text_bytes);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, KnownPlayer& player) {
    return serialize(stream, player.key) && serialize_text(stream, player.name, max_name_bytes) &&
           serialize(stream, player.place) && stream.integer(player.is_present) && stream.integer(player.is_banned);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, Outcome& outcome) {
    return stream.integer(outcome.revision, 0) && stream.integer(outcome.tiles_changed, 0) &&
           stream.integer(outcome.samples_clamped, 0) && stream.list(outcome.log, max_log_page) &&
           stream.list(outcome.editors, max_editors) && stream.integer(outcome.outdoors_changed) &&
           stream.integer(outcome.was_outdated) && stream.list(outcome.players, max_listed_players) &&
           serialize(stream, outcome.rules);
}

}  // namespace fellwalk
