// A player's visit to a world: the connection, the tiles and the predicted walk. It uses no GL or SDL, and belongs
// to the game's thread.
#pragma once

#include "client/session/prediction.hpp"
#include "client/session/tile_streamer.hpp"
#include "world/outdoors/assets.hpp"
#include "world/outdoors/stock.hpp"

namespace fellwalk {

enum class SessionState {
    connecting,
    loading,  // Until the view is first playable.
    playing,
    waiting_for_land,
    waiting_for_server,
    reconnecting
};

class Session {
public:
    Session(ConnectionOptions connection, CacheSettings cache, const std::optional<Destination>& start = {});
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session() { streamer_.stop(); }

    // Once a frame. Returns how many ticks of `input` were run. A failure ends the session.
    Result<int> update(double elapsed_s, WalkInput input);

    // How much land to fetch. Its viewer is ignored: that is the player, or else the camera.
    void set_view(const View& view) { view_ = view; }

    // Fetches land for this eye in place of the player's. It must stay near the player.
    void set_camera(const std::optional<Viewer>& camera) { camera_ = camera; }

    // Requests, which the server may decline.
    void teleport(const Destination& destination);
    void submit(Command command);

    // One for each command, in order. Its patches have been applied by then.
    std::vector<Result<Outcome>> take_outcomes() { return std::exchange(outcomes_, {}); }
    size_t commands_waiting() const { return commands_waiting_; }

    SessionState state() const;

    // Once this is true, the four below it may be called.
    bool has_joined() const { return tiles_.has_value(); }
    const Welcome& welcome() const { return welcome_; }
    const TilePyramid& tiles() const { return *tiles_; }
    const Prediction& player() const { return prediction_; }
    const StreamProgress& progress() const { return progress_; }

    // The stock one until the server's has come. The revision rises when it or any of its assets changes.
    const Outdoors& outdoors() const { return stock_outdoors(); }
    const Assets& assets() const { return assets_; }
    uint64_t outdoors_revision() const { return 0; }
    double hour() const { return outdoors().hour; }

    // Every tile that the present view needs is here and current.
    bool is_view_complete() const;

    // The player as the server last reported them.
    const std::optional<Snapshot>& last_snapshot() const { return last_snapshot_; }

    uint64_t bytes_received() const { return connection_.bytes_received(); }
    double round_trip_s() const { return connection_.round_trip_s(); }
    const std::optional<Milestone>& first_playable() const { return first_playable_; }
    const std::optional<Milestone>& first_complete() const { return first_complete_; }

private:
    void deliver(ConnectionEvent event);
    Result<> collect();
    Result<> handle(const ConnectionEvent& event);
    void report();

    Welcome welcome_;
    Assets assets_;
    std::optional<TilePyramid> tiles_;
    std::optional<Epoch> epoch_;  // Nothing while the link is down.
    Prediction prediction_;
    std::optional<Snapshot> last_snapshot_;
    View view_;
    std::optional<Viewer> camera_;
    GroundPos velocity_;
    StreamProgress progress_;
    std::optional<Milestone> first_playable_, first_complete_;
    std::vector<Result<Outcome>> outcomes_;
    size_t commands_waiting_ = 0;
    double inputs_sent_s_ = 0;

    std::mutex mutex_;
    std::optional<Snapshot> arrived_snapshot_;

    TileStreamer streamer_;
    Connection connection_;
};

}  // namespace fellwalk
