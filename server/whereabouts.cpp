#include "server/whereabouts.hpp"

#include <spdlog/spdlog.h>

namespace fellwalk {
namespace {

constexpr double save_interval_s = 0.5;

}  // namespace

Whereabouts::~Whereabouts() {
    if (unsaved_.empty()) return;
    clerk_.run([notes = std::move(unsaved_)](Database& database) {
        if (const Result<> written = write(database, Durability::durable, notes); !written)
            spdlog::warn("the players' places were not saved: {}", written.error().message);
        return Clerk::Sequel{};
    });
}

Result<> Whereabouts::write(Database& database, Durability durability, const Notes& notes) {
    return database.write(durability, [&] {
        for (const auto& [key, note] : notes) save_player(database, {key}, note.player);
        return Result<>{};
    });
}

void Whereabouts::remember(const PublicKey& key, SavedPlayer player) {
    unsaved_[key.bytes] = {std::move(player), ++notes_taken_};
}

void Whereabouts::recall(const PublicKey& key, std::function<void(const std::optional<SavedPlayer>&)> then) {
    clerk_.run([this, key, then = std::move(then)](Database& database) {
        return [this, key, then, saved = find_player(database, key)] {
            const auto note = unsaved_.find(key.bytes);
            then(note != unsaved_.end() ? note->second.player : saved);
        };
    });
}

void Whereabouts::save(double time_s) {
    if (unsaved_.empty() || is_saving_ || time_s - saved_s_ < save_interval_s) return;
    is_saving_ = true;
    saved_s_ = time_s;
    clerk_.run([this, notes = unsaved_, last = notes_taken_](Database& database) {
        // It gives way to a long edit, so that players can still join meanwhile, and is tried again.
        const bool is_written = write(database, Durability::cache, notes).has_value();
        return [this, last, is_written] {
            is_saving_ = false;
            if (is_written) std::erase_if(unsaved_, [&](const auto& entry) { return entry.second.number <= last; });
        };
    });
}

}  // namespace fellwalk
