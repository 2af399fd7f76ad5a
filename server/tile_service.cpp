#include "server/tile_service.hpp"

namespace fellwalk {
namespace {

constexpr size_t recent_tiles = 256;  // About 30 MB.

}  // namespace

TileService::TileService(std::vector<std::unique_ptr<WorldFile>> connections) : connections_(std::move(connections)) {
    for (const std::unique_ptr<WorldFile>& world : connections_) {
        workers_.emplace_back([this, &world](const std::stop_token& stop) { work(*world, stop); });
    }
}

std::shared_ptr<const TileJob> TileService::request(TileKey key, Urgency urgency, TerrainForm form) {
    if (jobs_.size() > sweep_at_) {
        std::erase_if(jobs_, [](const auto& entry) { return entry.second.expired(); });
        sweep_at_ = 2 * (jobs_.size() + recent_tiles);
    }
    std::shared_ptr<TileJob> job = jobs_[{key, form}].lock();
    if (job && (job->started_ || urgency == Urgency::view)) return job;
    if (!job) jobs_[{key, form}] = job = std::make_shared<TileJob>(key, form);

    const std::scoped_lock lock(mutex_);
    urgency == Urgency::underfoot ? queue_.push_front(job) : queue_.push_back(job);
    queued_.notify_one();
    return job;
}

void TileService::invalidate(TileKey key) {
    for (const TerrainForm form : {TerrainForm::images, TerrainForm::mesh}) {
        const auto entry = jobs_.extract({key, form});
        if (const std::shared_ptr<TileJob> job = entry ? entry.mapped().lock() : nullptr) job->stale_ = true;
    }
}

void TileService::work(WorldFile& world, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (queued_.wait(lock, stop, [&] { return !queue_.empty(); }) && !stop.stop_requested()) {
        const std::shared_ptr<TileJob> job = queue_.front().lock();
        queue_.pop_front();
        if (!job || job->started_.exchange(true)) continue;

        lock.unlock();
        job->result_ = job->form_ == TerrainForm::mesh ? world.load_baked(job->key_) : world.load(job->key_);
        ++jobs_run_;
        job->done_.store(true, std::memory_order_release);
        lock.lock();

        if (job->result_) recent_.push_back(job);
        if (recent_.size() > recent_tiles) recent_.pop_front();
    }
}

}  // namespace fellwalk
