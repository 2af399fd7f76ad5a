// Where each player was last. The loop owns it, and the clerk does its reading and writing.
#pragma once

#include <map>

#include "server/clerk.hpp"
#include "server/store/players_table.hpp"

namespace fellwalk {

class Whereabouts {
public:
    explicit Whereabouts(Clerk& clerk) : clerk_(clerk) {}
    Whereabouts(const Whereabouts&) = delete;
    Whereabouts& operator=(const Whereabouts&) = delete;
    ~Whereabouts();  // Leaves the clerk whatever is unsaved.

    void remember(const PublicKey& key, SavedPlayer player);

    // `then` is called later, on the loop's thread, with nothing for a newcomer.
    void recall(const PublicKey& key, std::function<void(const std::optional<SavedPlayer>&)> then);

    // Starts a save, if one is due.
    void save(double time_s);

private:
    struct Note {
        SavedPlayer player;
        uint64_t number;
    };

    using Notes = std::map<decltype(PublicKey::bytes), Note>;

    static Result<> write(Database& database, Durability durability, const Notes& notes);

    Clerk& clerk_;
    Notes unsaved_;  // Each stays until it is known to be in the file.
    uint64_t notes_taken_ = 0;
    bool is_saving_ = false;
    double saved_s_ = 0;
};

}  // namespace fellwalk
