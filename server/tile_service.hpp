// Loads, generates and bakes tiles on workers. The server's loop owns it, and never waits for it.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <thread>

#include "server/store/world_file.hpp"

namespace fellwalk {

// Everyone who wants one tile holds the same job. If they all let go before it starts, it never runs.
class TileJob {
public:
    TileJob(TileKey key, TerrainForm form) : key_(key), form_(form) {}

    TileKey key() const { return key_; }

    // Null until a worker has finished.
    const Result<LoadedTile>* result() const { return done_.load(std::memory_order_acquire) ? &result_ : nullptr; }

    // The tile was edited after this job began: ask again.
    bool is_stale() const { return stale_; }

private:
    friend class TileService;

    TileKey key_;
    TerrainForm form_;
    Result<LoadedTile> result_;
    std::atomic<bool> started_ = false, done_ = false;
    bool stale_ = false;
};

enum class Urgency { underfoot, view };

class TileService {
public:
    // One worker for each connection to the world.
    explicit TileService(std::vector<std::unique_ptr<WorldFile>> connections);

    std::shared_ptr<const TileJob> request(TileKey key, Urgency urgency, TerrainForm form = TerrainForm::images);

    // Tells the service that the tile has changed in the file.
    void invalidate(TileKey key);

    // How many jobs have run. Any thread may ask.
    int64_t jobs_run() const { return jobs_run_; }

private:
    void work(WorldFile& world, const std::stop_token& stop);

    std::map<std::pair<TileKey, TerrainForm>, std::weak_ptr<TileJob>> jobs_;
    size_t sweep_at_ = 0;
    std::vector<std::unique_ptr<WorldFile>> connections_;
    std::atomic<int64_t> jobs_run_ = 0;

    std::mutex mutex_;
    std::condition_variable_any queued_;
    std::deque<std::weak_ptr<TileJob>> queue_;
    std::deque<std::shared_ptr<TileJob>> recent_;  // Players who arrive together share the work.

    std::vector<std::jthread> workers_;
};

}  // namespace fellwalk
