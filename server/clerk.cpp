#include "server/clerk.hpp"

#include <spdlog/spdlog.h>

#include <utility>

namespace fellwalk {

Clerk::Clerk(std::unique_ptr<Database> database)
    : database_(std::move(database)), thread_([this](const std::stop_token& stop) { work(stop); }) {}

void Clerk::run(Errand errand) {
    ++uncollected_;
    const std::scoped_lock lock(mutex_);
    errands_.push_back(std::move(errand));
    queued_.notify_one();
}

void Clerk::collect() {
    std::unique_lock lock(mutex_);
    const std::vector<Sequel> sequels = std::exchange(sequels_, {});
    lock.unlock();
    uncollected_ -= sequels.size();
    for (const Sequel& sequel : sequels) {
        if (sequel) sequel();
    }
}

void Clerk::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (queued_.wait(lock, stop, [&] { return !errands_.empty(); })) {
        const Errand errand = std::move(errands_.front());
        errands_.pop_front();
        lock.unlock();
        Sequel sequel = errand(*database_);
        if (const Result<> status = database_->take_status(); !status)
            spdlog::error("the world file: {}", status.error().message);
        lock.lock();
        sequels_.push_back(std::move(sequel));
    }
}

}  // namespace fellwalk
