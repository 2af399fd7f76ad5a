#include "server/player.hpp"

#include "world/tiles/view_plan.hpp"

namespace fellwalk {
namespace {

constexpr double snapshot_interval_s = 0.05;

}  // namespace

Player::Player(const WorldShape& shape, TileService& service, const Destination& start, bool may_fly)
    : service_(service), may_fly_(may_fly), ground_(shape) {
    move_to(start);
}

void Player::move_to(const Destination& destination) {
    const GroundPos place = inside_walls(ground_.shape(), destination.place);
    const double feet_m =
        std::clamp(destination.feet_m.value_or(0), ground_.shape().range.low_m, flight_ceiling_m(ground_.shape()));
    state_ = {.feet = {place.x_m, feet_m, place.z_m}, .on_ground = !destination.feet_m};
    velocity_ = {};
    has_landed_ = false;
}

void Player::teleport(const Teleport& request) {
    if (may_fly_) move_to(request.to);
    journey_ = request.journey;
    next_tick_ = 0;
    inputs_.clear();
    snapshot_s_ = 0;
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

Result<> Player::load_ground() {
    const std::vector<TileKey> wanted = tiles_on_course(ground_.shape(), {state_.feet, velocity_});
    std::erase_if(jobs_, [&](const auto& entry) {
        const bool unwanted = entry.second->is_stale() || std::ranges::count(wanted, entry.first) == 0;
        if (unwanted) ground_.erase(entry.first);
        return unwanted;
    });
    for (const TileKey key : wanted) {
        std::shared_ptr<const TileJob>& job = jobs_[key];
        if (!job) job = service_.request(key, Urgency::underfoot);
        const Result<LoadedTile>* loaded = job->result();
        if (loaded == nullptr || ground_.find(key) != nullptr) continue;
        if (!*loaded) return fail(*loaded);
        ground_.insert((*loaded)->tile);
    }
    return {};
}

Result<> Player::advance(double time_s, const Outdoors& outdoors) {
    if (has_landed_ && inputs_.empty()) return {};
    if (const Result<> loaded = load_ground(); !loaded) return loaded;
    if (!has_landed_) {
        const std::optional<Ground> ground = ground_.ground_at(place());
        if (!ground) return {};
        state_.feet.y_m = state_.on_ground ? ground->height_m : std::max(state_.feet.y_m, ground->height_m);
        has_landed_ = true;
    }
    for (; !inputs_.empty(); inputs_.pop_front(), ++next_tick_) {
        velocity_ = wished_velocity(inputs_.front()).ground();
        const std::optional<WalkState> next = step_walk(state_, inputs_.front(), ground_, outdoors);
        if (!next || !ticks_.take(1, time_s)) break;
        state_ = *next;
    }
    return {};
}

std::optional<Snapshot> Player::take_snapshot(double time_s) {
    if (!has_landed_ || time_s - snapshot_s_ < snapshot_interval_s) return std::nullopt;
    snapshot_s_ = time_s;
    return Snapshot{journey_, next_tick_, state_};
}

}  // namespace fellwalk
