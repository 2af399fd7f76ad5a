// Runs the loop's short errands to the world file on a thread of its own, one at a time and in order.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "server/store/database.hpp"

namespace fellwalk {

class Clerk {
public:
    // An errand runs on the clerk's thread, and returns what the loop is to do with its result.
    using Sequel = std::function<void()>;
    using Errand = std::function<Sequel(Database&)>;

    explicit Clerk(std::unique_ptr<Database> database);

    void run(Errand errand);

    // Calls the sequels of the errands that have finished.
    void collect();

    bool is_busy() const { return uncollected_ > 0; }

private:
    void work(const std::stop_token& stop);

    std::unique_ptr<Database> database_;
    size_t uncollected_ = 0;

    std::mutex mutex_;
    std::condition_variable_any queued_;
    std::deque<Errand> errands_;
    std::vector<Sequel> sequels_;

    std::jthread thread_;  // It finishes every errand before it stops.
};

}  // namespace fellwalk
