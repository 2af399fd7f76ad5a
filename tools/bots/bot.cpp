#include "tools/bots/bot.hpp"

#include <numbers>

#include "net/facing.hpp"

namespace fellwalk {
namespace {

constexpr double pi = std::numbers::pi;
constexpr double spot_radius_m = 10;
constexpr size_t header_bytes = PacketCipher::overhead_bytes + 12 + 28;  // And ENet's, and UDP's and IP's.
constexpr int tile_levels = 7;
constexpr size_t max_tiles_awaited = 14;

}  // namespace

Bot::Bot(Host& host, PeerId peer, int number, const BotHabits& habits, Tally& tally)
    : host_(host), peer_(peer), number_(number), habits_(habits), tally_(tally), random_(std::mt19937(number)()) {
    heading_rad_ = random(-pi, pi);
}

void Bot::say_hello(const std::optional<Hash>& proof) {
    host_.set_max_message_bytes(peer_, max_server_message_bytes);
    send(host_, peer_, Hello{.name = fmt::format("bot {}", number_), .proof = proof});
}

void Bot::receive(const ServerMessage& message, double time_s) {
    if (has_failed_) return;
    if (const auto* snapshot = std::get_if<Snapshot>(&message)) {
        follow(*snapshot, time_s);
    } else if (const auto* welcome = std::get_if<Welcome>(&message)) {
        arrive(*welcome);
    } else if (const auto* failure = std::get_if<Failure>(&message)) {
        give_up(failure->reason, time_s);
    } else if (const auto* reply = std::get_if<TileReply>(&message); reply != nullptr && tiles_awaited_ > 0) {
        --tiles_awaited_;
        tally_.tiles += int(std::holds_alternative<PackedTile>(reply->answer));
    }
}

void Bot::arrive(const Welcome& welcome) {
    welcome_ = welcome;
    if (habits_.gathers || !welcome.may_fly) return;
    const WorldInfo& world = welcome.world;
    const Area area = Area::around(world.spawn.place, habits_.spread_m / 2).overlap(world.shape.extent());
    send(host_, peer_, Teleport{++journey_, {{random(area.west_m, area.east_m), random(area.north_m, area.south_m)}}});
}

void Bot::follow(const Snapshot& snapshot, double time_s) {
    const size_t acknowledged = uint32_t(snapshot.next_tick - first_tick_);
    if (welcome_.id == 0 || snapshot.journey != journey_ || acknowledged > unacknowledged_.size()) return;
    if (!std::exchange(is_walking_, true)) {
        ++tally_.connected;
        tick_due_s_ = time_s + tick_s;
        sending_due_s_ = tick_due_s_ + random(0, 1.0 / input_messages_per_second);
    }
    if (measured_from_s_) {
        for (size_t index = 0; index < acknowledged; ++index)
            tally_.input_acks.add(time_s - unacknowledged_[index].second);
        ++tally_.snapshots;
        tally_.sightings += int64_t(snapshot.others.size());
        tally_.walked_m += distance_m(place_, snapshot.state.feet.ground());
        snapshot_bytes_ +=
            header_bytes +
            encode(Snapshot{snapshot.journey, snapshot.next_tick, snapshot.state, snapshot.time_ms}).size();
        for (const Sighting& sighting : snapshot.others) snapshot_bytes_ += encoded_bytes(sighting);
    }
    unacknowledged_.erase(unacknowledged_.begin(), unacknowledged_.begin() + ptrdiff_t(acknowledged));
    first_tick_ = snapshot.next_tick;
    place_ = snapshot.state.feet.ground();
}

WalkInput Bot::choose_input() {
    if (--ticks_to_turn_ <= 0) {
        ticks_to_turn_ = int(random(0.5, 2) * ticks_per_second);
        const GroundPos spot = welcome_.world.spawn.place;
        if (habits_.gathers && distance_m(place_, spot) > spot_radius_m)
            heading_rad_ = std::atan2(spot.x_m - place_.x_m, place_.z_m - spot.z_m);
        heading_rad_ += random(-0.5, 0.5);
    }
    return {.east = int8_t(WalkInput::full * std::sin(heading_rad_)),
            .south = int8_t(-WalkInput::full * std::cos(heading_rad_)),
            .facing = facing_of(heading_rad_ * 180 / pi)};
}

void Bot::act(double time_s) {
    if (!is_walking() || time_s < sending_due_s_) return;
    sending_due_s_ = std::max(sending_due_s_ + 1.0 / input_messages_per_second, time_s);
    for (; tick_due_s_ <= time_s; tick_due_s_ += tick_s) {
        if (unacknowledged_.size() < max_unacknowledged_inputs)
            unacknowledged_.emplace_back(choose_input(), tick_due_s_);
    }
    Inputs message{journey_, first_tick_};
    message.inputs.resize(std::min(unacknowledged_.size(), max_inputs_per_message));
    for (size_t index = 0; index < message.inputs.size(); ++index) message.inputs[index] = unacknowledged_[index].first;
    if (!message.inputs.empty()) send(host_, peer_, std::move(message));
    if (habits_.fetches_tiles) ask_for_tiles();
}

// The nine tiles around it at each level.
void Bot::plan_tiles() {
    const WorldShape& shape = welcome_.world.shape;
    std::set<TileKey> wanted;
    for (int level = 0; level < std::min(tile_levels, shape.top_level() + 1); ++level) {
        const Area around = Area::around(place_, shape.tile_m(level)).overlap(shape.extent());
        for_each_sample(shape.tiles_over(around, level), [&](int x, int z) { wanted.insert({level, x, z}); });
    }
    std::erase_if(tiles_asked_, [&](TileKey key) {
        if (!wanted.contains(key)) send(host_, peer_, TileReleases{{key}});
        return !wanted.contains(key);
    });
    tiles_to_ask_.clear();
    std::ranges::set_difference(wanted, tiles_asked_, std::back_inserter(tiles_to_ask_));
}

void Bot::ask_for_tiles() {
    const TileKey underfoot = welcome_.world.shape.tile_at(place_, 0);
    if (std::exchange(planned_from_, underfoot) != underfoot) plan_tiles();
    TileRequests message;
    for (; !tiles_to_ask_.empty() && tiles_awaited_ < max_tiles_awaited; tiles_to_ask_.pop_back(), ++tiles_awaited_) {
        const TileKey key = tiles_to_ask_.back();
        message.requests.push_back({.key = key, .has_parent = tiles_asked_.contains(key.parent())});
        tiles_asked_.insert(key);
    }
    if (!message.requests.empty()) send(host_, peer_, std::move(message));
}

void Bot::start_measuring(double time_s) {
    if (is_walking() && !measured_from_s_) measured_from_s_ = time_s;
}

void Bot::stop_measuring(double time_s) {
    if (!measured_from_s_) return;
    const double seconds = time_s - *std::exchange(measured_from_s_, std::nullopt);
    tally_.player_seconds += seconds;
    tally_.most_snapshot_bytes_per_s =
        std::max(tally_.most_snapshot_bytes_per_s, double(snapshot_bytes_) / std::max(seconds, 1.0));
    // Or a server that never answered would seem prompt.
    for (const auto& [input, made_s] : unacknowledged_) tally_.input_acks.add(time_s - made_s);
}

void Bot::give_up(const std::string& reason, double time_s) {
    if (std::exchange(has_failed_, true)) return;
    stop_measuring(time_s);
    tally_.dropped += int(is_walking_);
    if (tally_.first_trouble.empty()) tally_.first_trouble = reason;
    host_.drop(peer_, Parting::left);
}

}  // namespace fellwalk
