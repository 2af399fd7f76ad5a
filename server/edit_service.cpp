#include "server/edit_service.hpp"

#include <spdlog/spdlog.h>

#include "server/editing.hpp"
#include "server/store/editors.hpp"
#include "server/store/history.hpp"
#include "server/store/outdoors_table.hpp"

namespace fellwalk {
namespace {

constexpr std::chrono::milliseconds follow_interval{20};

}  // namespace

EditService::EditService(std::unique_ptr<WorldFile> world)
    : world_(std::move(world)), revision_(world_->info().revision) {
    follow_file();
    thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
}

void EditService::submit(PeerId peer, const PublicKey& user, Command command) {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back({peer, user, std::move(command)});
    submitted_.notify_one();
}

std::vector<EditEvent> EditService::take_events() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(events_, {});
}

void EditService::report(EditEvent event) {
    const std::scoped_lock lock(mutex_);
    events_.push_back(std::move(event));
}

void EditService::work(const std::stop_token& stop) {
    int64_t seen_version = 0;
    while (!stop.stop_requested()) {
        std::unique_lock lock(mutex_);
        if (submitted_.wait_for(lock, stop, follow_interval, [&] { return !jobs_.empty(); })) {
            const Job job = std::move(jobs_.front());
            jobs_.pop_front();
            lock.unlock();
            Result<Outcome> outcome = execute(*world_, job.user, Access::network, job.command);
            follow_file();
            const auto* rules = std::get_if<SetRules>(&job.command);
            report(FinishedCommand{job.peer, std::move(outcome), std::holds_alternative<ListPlayers>(job.command),
                                   rules != nullptr ? std::optional(*rules) : std::nullopt});
        } else {
            lock.unlock();
            // SQLite changes this number whenever another connection commits.
            const int64_t version = world_->database().integer("PRAGMA data_version");
            if (std::exchange(seen_version, version) != version) follow_file();
        }
    }
}

void EditService::follow_file() {
    Database& database = world_->database();
    const Result<> followed = database.read([&]() -> Result<> {
        Admission admission{{}, list_expulsions(database), read_rules(database)};
        for (const Editor& editor : list_editors(database)) admission.editors.push_back(editor.key);
        // A failed read must not look like a world with no password and no bans.
        if (const Result<> status = database.take_status(); !status) return status;
        if (std::exchange(admission_, admission) != admission) report(std::move(admission));

        for (const int64_t latest = latest_revision(database); revision_ < latest;) {
            Result<std::vector<TilePatch>> patches = read_patches(database, ++revision_);
            if (!patches) return fail(patches);
            NewRevision event{revision_, std::move(*patches)};
            if (changes_outdoors(database, revision_)) {
                Result<Outdoors> outdoors = read_outdoors(database, revision_);
                if (!outdoors) return fail(outdoors);
                event.outdoors = std::move(*outdoors);
            }
            report(std::move(event));
        }
        return {};
    });
    if (!followed) spdlog::error("{}", world_->named(followed).error().message);
}

}  // namespace fellwalk
