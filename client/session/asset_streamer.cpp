#include "client/session/asset_streamer.hpp"

#include "world/base/clock.hpp"
#include "world/outdoors/stock.hpp"

namespace fellwalk {
namespace {

// During a long download. Each handing over makes the renderer bake its pages again.
constexpr double publish_interval_s = 3;

}  // namespace

AssetStreamer::AssetStreamer(CacheSettings cache, Connection& connection)
    : connection_(connection),
      fetcher_(std::move(cache)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void AssetStreamer::post(ConnectionEvent event) {
    const std::scoped_lock lock(mutex_);
    inbox_.push_back(std::move(event));
    changed_.notify_one();
}

void AssetStreamer::allow_downloads() {
    const std::scoped_lock lock(mutex_);
    if (!std::exchange(may_download_, true)) changed_.notify_one();
}

std::optional<Assets> AssetStreamer::take_assets() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(output_, std::nullopt);
}

void AssetStreamer::run(const std::stop_token& stop) {
    fetcher_.want(stock_outdoors());
    for (bool downloads = false; !stop.stop_requested();) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, stop,
                      [&] { return !inbox_.empty() || downloads != may_download_ || fetcher_.has_local_work(); });
        const std::vector<ConnectionEvent> events = std::exchange(inbox_, {});
        downloads = may_download_;
        lock.unlock();

        for (const ConnectionEvent& event : events) handle(event);
        if (fetcher_.has_local_work()) fetcher_.seek_one();
        if (downloads && epoch_) {
            for (const AssetRequest& request : fetcher_.take_requests()) connection_.send(*epoch_, request);
        }
        if (!fetcher_.has_local_work() && (fetcher_.is_complete() || now_s() - published_s_ > publish_interval_s))
            publish();
    }
}

void AssetStreamer::handle(const ConnectionEvent& event) {
    if (const auto* part = std::get_if<AssetPart>(&event)) {
        fetcher_.receive(*part);
    } else if (const auto* news = std::get_if<OutdoorsNews>(&event)) {
        fetcher_.want(news->outdoors);
    } else if (const auto* joined = std::get_if<Joined>(&event)) {
        epoch_ = joined->epoch;
        fetcher_.restart();
    } else if (std::holds_alternative<Dropped>(event)) {
        epoch_.reset();
    }
}

void AssetStreamer::publish() {
    if (published_ == fetcher_.assets()) return;
    published_ = fetcher_.assets();
    published_s_ = now_s();
    const std::scoped_lock lock(mutex_);
    output_ = published_;
}

}  // namespace fellwalk
