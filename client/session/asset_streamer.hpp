// Runs an AssetFetcher on a worker of its own, so that decoding a large picture delays neither frames nor tiles.
#pragma once

#include <condition_variable>

#include "client/session/asset_fetcher.hpp"
#include "client/session/connection.hpp"

namespace fellwalk {

class AssetStreamer {
public:
    // It starts on the stock assets at once. The connection is not touched until it has posted an event.
    AssetStreamer(CacheSettings cache, Connection& connection);

    // Any thread may call these.
    void post(ConnectionEvent event);
    void allow_downloads();

    // All that are ready, if that has changed. Those that come together are handed over together.
    std::optional<Assets> take_assets();

    // After this returns, the connection is not touched again.
    void stop() { thread_ = {}; }

private:
    void run(const std::stop_token& stop);
    void handle(const ConnectionEvent& event);
    void publish();

    Connection& connection_;
    AssetFetcher fetcher_;
    std::optional<Epoch> epoch_;  // Nothing while the link is down.
    Assets published_;
    double published_s_ = 0;

    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::vector<ConnectionEvent> inbox_;
    bool may_download_ = false;
    std::optional<Assets> output_;

    std::jthread thread_;
};

}  // namespace fellwalk
