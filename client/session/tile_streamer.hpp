// Runs a TileFetcher on a worker, between the connection's thread and the game's.
#pragma once

#include <condition_variable>

#include "client/session/connection.hpp"
#include "client/session/tile_fetcher.hpp"

namespace fellwalk {

struct Milestone {
    double seconds;  // From the start of the session.
    uint64_t bytes;
};

struct StreamerOutput {
    // The connection's other events. Each comes out no sooner than the tiles and patches that came before it.
    std::vector<ConnectionEvent> events;
    std::vector<TileChange> changes;
    std::optional<StreamProgress> progress;
    std::optional<Milestone> first_playable, first_complete;
};

class TileStreamer {
public:
    // The connection is not touched until it has posted an event.
    TileStreamer(CacheSettings cache, Connection& connection);

    // Any thread may call these.
    void post(ConnectionEvent event);
    void set_view(const View& view);
    StreamerOutput take_output();

    // After this returns, the connection is not touched again.
    void stop() { thread_ = {}; }

private:
    void run(const std::stop_token& stop);
    Result<> handle(ConnectionEvent& event, StreamerOutput& output);
    void publish(StreamerOutput output);

    CacheSettings cache_;
    Connection& connection_;
    double started_s_;
    std::optional<Milestone> first_playable_, first_complete_;
    std::optional<TileFetcher> fetcher_;
    std::optional<WorldInfo> world_;
    std::optional<Epoch> epoch_;  // Nothing while the link is down.

    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::vector<ConnectionEvent> inbox_;
    std::optional<View> view_;
    StreamerOutput output_;

    std::jthread thread_;
};

}  // namespace fellwalk
