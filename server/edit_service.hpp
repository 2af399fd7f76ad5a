// Runs editors' commands one at a time on a thread of its own, and reports each new revision of the world, whether
// it was made here or by another program on the same file.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "server/gate.hpp"
#include "server/store/world_file.hpp"

namespace fellwalk {

struct NewRevision {
    int64_t revision;
    std::vector<TilePatch> patches;
    std::optional<Outdoors> outdoors;  // If it changed.
};

struct FinishedCommand {
    PeerId peer;
    Result<Outcome> outcome;
    bool lists_players;
    std::optional<SetRules> new_rules;
};

// A command's revision is always reported before the command.
using EditEvent = std::variant<NewRevision, Admission, FinishedCommand>;

class EditService {
public:
    explicit EditService(std::unique_ptr<WorldFile> world);

    void submit(PeerId peer, const PublicKey& user, Command command);

    // The first call always includes the admission, unless the file cannot be read.
    std::vector<EditEvent> take_events();

private:
    struct Job {
        PeerId peer;
        PublicKey user;
        Command command;
    };

    void work(const std::stop_token& stop);
    void follow_file();
    void report(EditEvent event);

    std::unique_ptr<WorldFile> world_;
    int64_t revision_;
    std::optional<Admission> admission_;

    std::mutex mutex_;
    std::condition_variable_any submitted_;
    std::deque<Job> jobs_;
    std::vector<EditEvent> events_;

    std::jthread thread_;
};

}  // namespace fellwalk
