#include "client/session/session.hpp"

#include "client/session/asset_streamer.hpp"
#include "client/session/company.hpp"
#include "world/base/clock.hpp"

namespace fellwalk {
namespace {

constexpr double input_interval_s = 1.0 / input_messages_per_second;
constexpr size_t max_arrived_snapshots = 2 * snapshots_per_second;

bool holds_all(const Assets& assets, const Outdoors& outdoors) {
    return std::ranges::all_of(named_assets(outdoors), [&](const auto& entry) { return assets.contains(entry.first); });
}

}  // namespace

Session::Session(ConnectionOptions connection, CacheSettings cache, const std::optional<Destination>& start)
    : company_(std::make_unique<Company>()),
      streamer_(cache, connection_),
      asset_streamer_(cache.stock_folder.empty() ? nullptr
                                                 : std::make_unique<AssetStreamer>(std::move(cache), connection_)),
      connection_(std::move(connection), {.start = start},
                  [this](ConnectionEvent event) { deliver(std::move(event)); }) {}

Session::~Session() {
    streamer_.stop();
    if (asset_streamer_) asset_streamer_->stop();
}

// Snapshots skip the streamer, so that they never wait behind decoding.
void Session::deliver(ConnectionEvent event) {
    const std::scoped_lock lock(mutex_);
    if (auto* snapshot = std::get_if<Snapshot>(&event)) {
        if (arrived_snapshots_.size() >= max_arrived_snapshots) arrived_snapshots_.erase(arrived_snapshots_.begin());
        arrived_snapshots_.push_back(std::move(*snapshot));
        return;
    }
    if (const auto* joined = std::get_if<Joined>(&event)) {
        arrived_snapshots_.clear();
        arrived_epoch_ = joined->epoch;
    }
    // From here on it is the server's lead over our clock, which waiting in a queue cannot spoil.
    if (auto* news = std::get_if<OutdoorsNews>(&event))
        news->server_time_ms += std::llround(1e3 * (connection_.round_trip_s() / 2 - now_s()));
    if (asset_streamer_ && !std::holds_alternative<TileReply>(event) && !std::holds_alternative<Patches>(event))
        asset_streamer_->post(event);
    if (!std::holds_alternative<AssetPart>(event)) streamer_.post(std::move(event));
}

Result<int> Session::update(double elapsed_s, WalkInput input) {
    if (const Result<> collected = collect(); !collected) return fail(collected);
    company_->advance(elapsed_s);
    if (!tiles_ || !epoch_) return 0;
    input.fly &= welcome_.may_fly;
    velocity_ = wished_velocity(input).ground();
    const int ticks = first_playable_ ? prediction_.advance(elapsed_s, input, *tiles_, outdoors_) : 0;
    report();
    return ticks;
}

Result<> Session::collect() {
    StreamerOutput output = streamer_.take_output();
    for (const ConnectionEvent& event : output.events) {
        if (const Result<> handled = handle(event); !handled) return handled;
    }
    collect_assets();
    if (!tiles_) return {};
    for (TileChange& change : output.changes)
        change.tile ? tiles_->insert(std::move(change.tile)) : tiles_->erase(change.key);
    if (output.progress) progress_ = std::move(*output.progress);
    if (output.first_playable) first_playable_ = output.first_playable;
    if (output.first_complete) first_complete_ = output.first_complete;

    std::unique_lock lock(mutex_);
    if (epoch_ != arrived_epoch_ || arrived_snapshots_.empty()) return {};
    std::vector<Snapshot> snapshots = std::exchange(arrived_snapshots_, {});
    lock.unlock();
    for (const Snapshot& snapshot : snapshots) company_->receive(snapshot);
    prediction_.correct(snapshots.back(), *tiles_, outdoors_);
    last_snapshot_ = std::move(snapshots.back());
    return {};
}

void Session::collect_assets() {
    if (!asset_streamer_) return;
    if (first_playable_) asset_streamer_->allow_downloads();
    if (std::optional<Assets> assets = asset_streamer_->take_assets()) {
        assets_ = std::move(*assets);
        ++outdoors_revision_;
        has_all_assets_ = holds_all(assets_, outdoors_);
    }
}

void Session::follow(const OutdoorsNews& news) {
    server_ahead_s_ = double(news.server_time_ms) / 1e3;
    if (news.outdoors == outdoors_) return;
    outdoors_ = news.outdoors;
    ++outdoors_revision_;
    has_all_assets_ = holds_all(assets_, outdoors_);
}

Result<> Session::handle(const ConnectionEvent& event) {
    if (const auto* error = std::get_if<Error>(&event)) return tl::unexpected(*error);
    if (const auto* joined = std::get_if<Joined>(&event)) {
        welcome_ = joined->welcome;
        epoch_ = joined->epoch;
        if (!tiles_) tiles_.emplace(welcome_.world.shape);
        prediction_.begin(0);
        company_->restart(welcome_.id);
        progress_.view.reset();
    } else if (const auto* news = std::get_if<OutdoorsNews>(&event)) {
        follow(*news);
    } else if (const auto* roster = std::get_if<Roster>(&event)) {
        company_->receive(*roster);
    } else if (const auto* line = std::get_if<ChatLine>(&event)) {
        company_->receive(*line);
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

// Tells the server the inputs, and the streamer the view.
void Session::report() {
    if (!prediction_.has_begun()) return;
    const double time_s = now_s();
    if (std::optional<Inputs> inputs =
            time_s - inputs_sent_s_ >= input_interval_s ? prediction_.unacknowledged() : std::nullopt) {
        connection_.send(*epoch_, std::move(*inputs));
        inputs_sent_s_ = std::max(inputs_sent_s_ + input_interval_s, time_s - input_interval_s);
    }
    view_.viewer = camera_.value_or(Viewer{prediction_.state().eye(), velocity_});
    streamer_.set_view(view_);
    connection_.set_start(std::nullopt);  // From now on, the server knows where we are.
}

void Session::teleport(const Destination& destination) {
    connection_.set_start(destination);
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

double Session::hour() const {
    return outdoors_.hour_at(std::llround(1e3 * (now_s() + server_ahead_s_)));
}

const std::vector<OtherPlayer>& Session::others() const {
    return company_->others();
}

const std::vector<ListedPlayer>& Session::players() const {
    return company_->players();
}

Result<> Session::say(std::string_view text) {
    if (!epoch_) return fail("the server is not answering");
    return check_chat(text).map([&](std::string line) { connection_.send(*epoch_, Say{std::move(line)}); });
}

std::vector<ChatLine> Session::take_chat() {
    return company_->take_chat();
}

SessionState Session::state() const {
    if (!epoch_) return tiles_ ? SessionState::reconnecting : SessionState::connecting;
    if (!first_playable_) return SessionState::loading;
    if (prediction_.lacks_server()) return SessionState::waiting_for_server;
    return !prediction_.has_begun() || prediction_.lacks_ground() ? SessionState::waiting_for_land
                                                                  : SessionState::playing;
}

bool Session::is_view_complete() const {
    return epoch_ && prediction_.has_begun() && progress_.view == view_ && progress_.complete() &&
           (!asset_streamer_ || has_all_assets_);
}

}  // namespace fellwalk
