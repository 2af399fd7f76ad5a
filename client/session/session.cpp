#include "client/session/session.hpp"

#include "world/base/clock.hpp"

namespace fellwalk {
namespace {

constexpr double input_interval_s = 1.0 / 40;

}  // namespace

Session::Session(ConnectionOptions connection, CacheSettings cache, const std::optional<Destination>& start)
    : streamer_(std::move(cache), connection_),
      connection_(std::move(connection), {.start = start},
                  [this](ConnectionEvent event) { deliver(std::move(event)); }) {}

// Snapshots skip the streamer, so that they never wait behind decoding.
void Session::deliver(ConnectionEvent event) {
    const std::scoped_lock lock(mutex_);
    if (const auto* snapshot = std::get_if<Snapshot>(&event)) {
        arrived_snapshot_ = *snapshot;
        return;
    }
    if (std::holds_alternative<Dropped>(event)) arrived_snapshot_.reset();
    streamer_.post(std::move(event));
}

Result<int> Session::update(double elapsed_s, WalkInput input) {
    if (const Result<> collected = collect(); !collected) return fail(collected);
    if (!tiles_ || !epoch_) return 0;
    input.fly &= welcome_.may_fly;
    velocity_ = wished_velocity(input).ground();
    const int ticks = first_playable_ ? prediction_.advance(elapsed_s, input, *tiles_) : 0;
    report();
    return ticks;
}

Result<> Session::collect() {
    StreamerOutput output = streamer_.take_output();
    for (const ConnectionEvent& event : output.events) {
        if (const Result<> handled = handle(event); !handled) return handled;
    }
    if (!tiles_) return {};
    for (TileChange& change : output.changes)
        change.tile ? tiles_->insert(std::move(change.tile)) : tiles_->erase(change.key);
    if (output.progress) progress_ = std::move(*output.progress);
    if (output.first_playable) first_playable_ = output.first_playable;
    if (output.first_complete) first_complete_ = output.first_complete;

    const std::scoped_lock lock(mutex_);
    if (arrived_snapshot_ && epoch_) {
        prediction_.correct(*arrived_snapshot_, *tiles_);
        last_snapshot_ = std::exchange(arrived_snapshot_, std::nullopt);
    }
    return {};
}

Result<> Session::handle(const ConnectionEvent& event) {
    if (const auto* error = std::get_if<Error>(&event)) return tl::unexpected(*error);
    if (const auto* joined = std::get_if<Joined>(&event)) {
        welcome_ = joined->welcome;
        epoch_ = joined->epoch;
        if (!tiles_) tiles_.emplace(welcome_.world.shape);
        prediction_.begin(0);
        progress_.view.reset();
    } else if (const auto* reply = std::get_if<CommandReply>(&event); reply != nullptr && commands_waiting_ > 0) {
        --commands_waiting_;
        const auto* outcome = std::get_if<Outcome>(&reply->answer);
        outcomes_.push_back(outcome != nullptr ? Result<Outcome>(*outcome)
                                               : fail("{}", std::get<Failure>(reply->answer).reason));
    } else if (std::holds_alternative<Dropped>(event)) {
        epoch_.reset();
        for (; commands_waiting_ > 0; --commands_waiting_)
            outcomes_.emplace_back(fail("the connection dropped before the server confirmed the edit"));
    }
    return {};
}

// Tells the server the inputs, the streamer the view, and the connection where to rejoin.
void Session::report() {
    if (!prediction_.has_begun()) return;
    const double time_s = now_s();
    if (std::optional<Inputs> inputs =
            time_s - inputs_sent_s_ >= input_interval_s ? prediction_.unacknowledged() : std::nullopt) {
        connection_.send(*epoch_, std::move(*inputs));
        inputs_sent_s_ = time_s;
    }
    const WalkState& state = prediction_.state();
    view_.viewer = camera_.value_or(Viewer{state.eye(), velocity_});
    streamer_.set_view(view_);
    connection_.set_hello(
        {.start = Destination{state.feet.ground(), state.on_ground ? std::nullopt : std::optional(state.feet.y_m)}});
}

void Session::teleport(const Destination& destination) {
    connection_.set_hello({.start = destination});
    if (!epoch_) return;
    prediction_.begin(prediction_.journey() + 1);
    connection_.send(*epoch_, Teleport{prediction_.journey(), destination});
}

void Session::submit(Command command) {
    if (!epoch_ || commands_waiting_ >= max_queued_commands) {
        outcomes_.emplace_back(fail("the server is not answering"));
        return;
    }
    ++commands_waiting_;
    connection_.send(*epoch_, CommandRequest{std::move(command)});
}

SessionState Session::state() const {
    if (!epoch_) return tiles_ ? SessionState::reconnecting : SessionState::connecting;
    if (!first_playable_) return SessionState::loading;
    if (prediction_.lacks_server()) return SessionState::waiting_for_server;
    return !prediction_.has_begun() || prediction_.lacks_ground() ? SessionState::waiting_for_land
                                                                  : SessionState::playing;
}

bool Session::is_view_complete() const {
    return epoch_ && prediction_.has_begun() && progress_.view == view_ && progress_.complete();
}

}  // namespace fellwalk
