// Work that must not hold up a frame.
#pragma once

#include <future>
#include <optional>

namespace fellwalk {

// One job at a time, on a thread of its own. Destroying it waits for the job.
template <class T>
class Backstage {
public:
    template <class Job>
    void start(Job&& job) {
        future_ = std::async(std::launch::async, std::forward<Job>(job));
    }

    bool is_busy() const { return future_.valid(); }

    // The job's result, once.
    std::optional<T> take() {
        if (!is_busy() || future_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
        return future_.get();
    }

private:
    std::future<T> future_;
};

}  // namespace fellwalk
