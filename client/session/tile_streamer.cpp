#include "client/session/tile_streamer.hpp"

#include "world/base/clock.hpp"

namespace fellwalk {
namespace {

// A view that only moves is planned for this often, and not once a frame.
constexpr std::chrono::milliseconds replan_interval{40};

}  // namespace

TileStreamer::TileStreamer(CacheSettings cache, Connection& connection)
    : cache_(std::move(cache)),
      connection_(connection),
      started_s_(now_s()),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void TileStreamer::post(ConnectionEvent event) {
    const std::scoped_lock lock(mutex_);
    inbox_.push_back(std::move(event));
    changed_.notify_one();
}

void TileStreamer::set_view(const View& view) {
    const std::scoped_lock lock(mutex_);
    if (view_ != view && (!view_ || !view.keeps_spares)) changed_.notify_one();
    view_ = view;
}

StreamerOutput TileStreamer::take_output() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(output_, {});
}

void TileStreamer::run(const std::stop_token& stop) {
    std::optional<View> view;
    while (!stop.stop_requested()) {
        std::unique_lock lock(mutex_);
        // Someone is waiting on the first view, and on any view that must be exact.
        changed_.wait_for(lock, stop, replan_interval,
                          [&] { return !inbox_.empty() || (view_ != view && (!view || !view_->keeps_spares)); });
        std::vector<ConnectionEvent> events = std::exchange(inbox_, {});
        const bool has_moved = std::exchange(view, view_) != view_;
        lock.unlock();

        StreamerOutput output;
        for (ConnectionEvent& event : events) {
            if (const Result<> handled = handle(event, output); !handled) {
                output.events.emplace_back(handled.error());
                return publish(std::move(output));
            }
        }
        if (view && fetcher_ && epoch_ && (has_moved || !events.empty() || fetcher_->is_unsettled())) {
            const Milestone now{now_s() - started_s_, connection_.bytes_received()};
            for (ClientMessage& message : fetcher_->update(*view, now_s()))
                connection_.send(*epoch_, std::move(message));
            output.progress = fetcher_->progress();
            if (!first_playable_ && output.progress->playable()) first_playable_ = now;
            if (!first_complete_ && output.progress->complete()) first_complete_ = now;
        }
        if (fetcher_) output.changes = fetcher_->take_changes();
        publish(std::move(output));
    }
}

Result<> TileStreamer::handle(ConnectionEvent& event, StreamerOutput& output) {
    if (auto* reply = std::get_if<TileReply>(&event)) return fetcher_->receive(std::move(*reply), now_s());
    if (const auto* patches = std::get_if<Patches>(&event)) {
        fetcher_->receive(*patches, now_s());
        return {};
    }
    if (const auto* joined = std::get_if<Joined>(&event)) {
        const WorldInfo& world = joined->welcome.world;
        if (world_ && (world_->id != world.id || world_->shape != world.shape))
            return fail("the server now serves another world");
        if (!std::exchange(world_, world)) fetcher_.emplace(world, cache_);
        fetcher_->restart(world.revision);
        epoch_ = joined->epoch;
    } else if (const auto* news = std::get_if<OutdoorsNews>(&event); news != nullptr && fetcher_) {
        fetcher_->set_usual_form(news->outdoors.terrain);
    } else if (std::holds_alternative<Dropped>(event)) {
        epoch_.reset();
    }
    output.events.push_back(std::move(event));
    return {};
}

void TileStreamer::publish(StreamerOutput output) {
    const std::scoped_lock lock(mutex_);
    std::ranges::move(output.events, std::back_inserter(output_.events));
    std::ranges::move(output.changes, std::back_inserter(output_.changes));
    output_.first_playable = first_playable_;
    output_.first_complete = first_complete_;
    if (output.progress) output_.progress = std::move(output.progress);
}

}  // namespace fellwalk
