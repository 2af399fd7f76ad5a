#include "server/player.hpp"

#include "world/tiles/view_plan.hpp"

namespace fellwalk {
namespace {

constexpr double snapshot_interval_s = 1.0 / snapshots_per_second;
constexpr int ticks_between_plans = 12;         // A plan looks much further ahead than this.
constexpr double tick_cost_s = tick_s / 1.001;  // The slack is for a client whose clock runs a little fast.
constexpr double max_time_owed_s = max_unacknowledged_inputs * tick_s, max_hang_s = 1;

}  // namespace

Player::Player(const WorldShape& shape, TileService& service, const Start& start, uint8_t facing)
    : service_(service), ground_(shape), last_input_{.facing = facing} {
    if (const auto* destination = std::get_if<Destination>(&start)) {
        move_to(*destination);
    } else {
        state_ = std::get<WalkState>(start);
        is_returning_ = true;
    }
}

Figure Player::figure() const {
    Gait gait = state_.on_ground ? Gait::walking : Gait::airborne;
    if (state_.swimming) gait = Gait::swimming;
    if (last_input_.fly) gait = Gait::flying;
    return {state_.feet, figure_s_, last_input_.facing, gait};
}

void Player::move_to(const Destination& destination) {
    const GroundPos place = inside_walls(ground_.shape(), destination.place);
    const double feet_m =
        std::clamp(destination.feet_m.value_or(0), ground_.shape().range.low_m, flight_ceiling_m(ground_.shape()));
    state_ = {.feet = {place.x_m, feet_m, place.z_m}, .on_ground = !destination.feet_m};
    velocity_ = {};
    has_landed_ = is_returning_ = false;
}

void Player::teleport(const Teleport& request) {
    if (may_fly_) move_to(request.to);
    journey_ = request.journey;
    next_tick_ = 0;
    inputs_.clear();
}

void Player::receive(const Inputs& message) {
    if (message.journey != journey_) return;
    // Unsigned, so that a message which starts past the next input is far out of range too.
    const size_t known = uint32_t(next_tick_ + inputs_.size() - message.first_tick);
    for (size_t index = known; index < message.inputs.size() && inputs_.size() < max_unacknowledged_inputs; ++index) {
        inputs_.push_back(message.inputs[index]);
        inputs_.back().fly &= may_fly_;
    }
}

void Player::plan_ground() {
    ticks_to_plan_ = ticks_between_plans;
    const std::vector<TileKey> wanted = tiles_on_course(ground_.shape(), {state_.feet, velocity_});
    std::erase_if(jobs_, [&](const auto& entry) {
        const bool unwanted = entry.second->is_stale() || std::ranges::count(wanted, entry.first) == 0;
        if (unwanted) ground_.erase(entry.first);
        return unwanted;
    });
    for (const TileKey key : wanted) {
        if (!jobs_.contains(key)) jobs_[key] = service_.request(key, Urgency::underfoot);
    }
}

Result<> Player::load_ground() {
    const auto is_stale = [](const auto& entry) { return entry.second->is_stale(); };
    if (!has_landed_ || ticks_to_plan_ <= 0 || std::ranges::any_of(jobs_, is_stale)) plan_ground();
    for (const auto& [key, job] : jobs_) {
        const Result<LoadedTile>* loaded = job->result();
        if (loaded == nullptr || ground_.find(key) != nullptr) continue;
        if (!*loaded) return fail(*loaded);
        ground_.insert((*loaded)->tile);
    }
    return {};
}

void Player::land(double time_s, const Outdoors& outdoors) {
    const std::optional<Ground> ground = ground_.ground_at(place());
    const std::optional<WalkState> settled = step_walk(state_, {}, ground_, outdoors);
    if (!ground || !settled) return;
    // One who returns keeps their height, which may be a rock's, unless the land has moved further than a step would.
    const bool has_moved = std::abs(settled->feet.y_m - state_.feet.y_m) > body_radius_m;
    const double returning_m = has_moved ? settled->feet.y_m : state_.feet.y_m;
    const double standing_m = is_returning_ ? returning_m : ground->height_m;
    state_.feet.y_m = state_.on_ground ? standing_m : std::max(state_.feet.y_m, ground->height_m);
    has_landed_ = true;
    figure_s_ = time_s;
    if (!arrived_s_) arrived_s_ = walked_to_s_ = time_s;
}

bool Player::step(WalkInput input, double time_s, const Outdoors& outdoors) {
    if (walked_to_s_ + tick_cost_s > time_s) return false;
    velocity_ = wished_velocity(input).ground();
    const std::optional<WalkState> next = step_walk(state_, input, ground_, outdoors);
    ticks_to_plan_ = next ? ticks_to_plan_ - 1 : 0;
    if (!next || !catching_up_.take(1, time_s)) return false;
    state_ = *next;
    last_input_ = input;
    walked_to_s_ += tick_cost_s;
    fallen_to_s_ = is_falling() ? fallen_to_s_ + tick_s : time_s;
    // A little more than a tick, so that it settles on the inputs that arrive most promptly.
    figure_s_ = std::max(figure_s_, time_s - Sighting::max_age_ms / 1e3) + 1.02 * tick_s;
    return true;
}

Result<> Player::advance(double time_s, const Outdoors& outdoors) {
    walked_to_s_ = std::max(walked_to_s_, time_s - max_time_owed_s);
    if (!has_landed_ || !is_falling()) fallen_to_s_ = time_s;
    // Holding inputs back is no way to hover.
    const auto hangs = [&] { return is_falling() && time_s - fallen_to_s_ > max_hang_s; };
    if (has_landed_ && inputs_.empty() && !hangs()) return {};

    if (const Result<> loaded = load_ground(); !loaded) return loaded;
    if (!has_landed_) land(time_s, outdoors);
    if (!has_landed_) return {};
    for (; !inputs_.empty() && step(inputs_.front(), time_s, outdoors); ++next_tick_) inputs_.pop_front();
    while (hangs() && step({.facing = last_input_.facing}, time_s, outdoors)) continue;
    figure_s_ = std::min(figure_s_, time_s);
    return {};
}

std::optional<Snapshot> Player::take_snapshot(double time_s) {
    if (!has_landed_ || time_s < snapshot_due_s_) return std::nullopt;
    // They keep to a steady beat, but those missed in a stall are not made up.
    const bool has_stalled = time_s - snapshot_due_s_ > 2 * snapshot_interval_s;
    snapshot_due_s_ = (has_stalled ? time_s : snapshot_due_s_) + snapshot_interval_s;
    return Snapshot{journey_, next_tick_, state_, uint32_t(std::llround(1e3 * (time_s - arrived_s_.value_or(0))))};
}

}  // namespace fellwalk
