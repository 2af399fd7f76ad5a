// What an editor can ask of a world, and what it answers. A file and a running server take the same commands.
#pragma once

#include "net/secure/identity.hpp"
#include "world/edit/edits.hpp"

namespace fellwalk {

constexpr size_t max_name_bytes = 64, max_text_bytes = 600;
constexpr size_t max_log_page = 1'000, max_editors = 1'000;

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

using Command = std::variant<ApplyEdits, Undo, Redo, Revert, ReadLog, ListEditors, AddEditor, RemoveEditor>;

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
};

// With each control character replaced, so that text from a peer cannot move a terminal's cursor or forge a line.
std::string printable(std::string text);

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
    constexpr int64_t year_9999_ms = 253'402'300'799'000;
    return stream.integer(entry.revision, 0) && stream.integer(entry.time_ms, 0, year_9999_ms) &&
           serialize_text(stream, entry.author, max_name_bytes) &&
           serialize_text(stream, entry.summary, max_text_bytes);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, Outcome& outcome) {
    return stream.integer(outcome.revision, 0) && stream.integer(outcome.tiles_changed, 0) &&
           stream.integer(outcome.samples_clamped, 0) && stream.list(outcome.log, max_log_page) &&
           stream.list(outcome.editors, max_editors);
}

}  // namespace fellwalk
