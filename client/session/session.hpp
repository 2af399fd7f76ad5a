// A player's visit to a world: the connection, the tiles, the outdoors, the other players and the predicted walk. It
// uses no GL or SDL, and belongs to the game's thread.
#pragma once

#include "client/session/other_player.hpp"
#include "client/session/prediction.hpp"
#include "client/session/tile_streamer.hpp"
#include "world/outdoors/assets.hpp"
#include "world/outdoors/stock.hpp"

namespace fellwalk {

class AssetStreamer;
class Company;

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
    ~Session();

    // Once a frame. Returns how many ticks of `input` were run. A failure ends the session.
    Result<int> update(double elapsed_s, WalkInput input);

    // After a failure: whether it was the server that turned the player away, and why.
    Refusal refusal() const { return connection_.refusal(); }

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
    const Outdoors& outdoors() const { return outdoors_; }
    const Assets& assets() const { return assets_; }
    uint64_t outdoors_revision() const { return outdoors_revision_; }
    double hour() const;  // By the server's clock.

    // Those nearby, moving smoothly from frame to frame.
    const std::vector<OtherPlayer>& others() const;

    // Everyone present, in order of arrival. This player is the one with welcome().id.
    const std::vector<ListedPlayer>& players() const;

    // Fails with the reason if the line cannot be sent. It comes back from the server, as everyone else's do.
    Result<> say(std::string_view text);
    std::vector<ChatLine> take_chat();

    // Every tile that the present view needs is here and current, and so is every asset.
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
    void follow(const OutdoorsNews& news);
    void collect_assets();
    void report();

    Welcome welcome_;
    Outdoors outdoors_ = stock_outdoors();
    Assets assets_;
    uint64_t outdoors_revision_ = 0;
    bool has_all_assets_ = false;
    double server_ahead_s_ = 0;  // From our steady clock to the server's calendar.
    std::unique_ptr<Company> company_;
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
    std::vector<Snapshot> arrived_snapshots_;
    Epoch arrived_epoch_ = 0;

    TileStreamer streamer_;
    std::unique_ptr<AssetStreamer> asset_streamer_;  // Null for a client that wants no assets.
    Connection connection_;
};

}  // namespace fellwalk
