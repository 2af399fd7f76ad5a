#include "client/session/prediction.hpp"

#include "world/base/maths.hpp"

namespace fellwalk {
namespace {

constexpr double longest_frame_s = 0.25;  // After a longer stall, the lost time is not made up.
constexpr double correction_half_life_s = 0.06;
constexpr double largest_smoothed_correction_m = 1;
constexpr double rounding_s = 1e-9;  // So that a whole number of ticks is never one short.

}  // namespace

void Prediction::begin(uint32_t journey) {
    journey_ = journey;
    first_tick_ = 0;
    has_begun_ = false;
    unacknowledged_.clear();
}

void Prediction::correct(const Snapshot& snapshot, const TilePyramid& tiles, const Outdoors& outdoors) {
    const size_t acknowledged = uint32_t(snapshot.next_tick - first_tick_);
    if (snapshot.journey != journey_ || acknowledged > unacknowledged_.size()) return;
    unacknowledged_.erase(unacknowledged_.begin(), unacknowledged_.begin() + ptrdiff_t(acknowledged));
    first_tick_ = snapshot.next_tick;
    if (!std::exchange(has_begun_, true)) {
        previous_ = current_ = snapshot.state;
        lag_ = {};
        due_s_ = 0;
        return;
    }
    WalkState replayed = snapshot.state;
    for (const WalkInput input : unacknowledged_) {
        const std::optional<WalkState> next = step_walk(replayed, input, tiles, outdoors);
        if (!next) return;
        replayed = *next;
    }
    const WorldPos error{replayed.feet.x_m - current_.feet.x_m, replayed.feet.y_m - current_.feet.y_m,
                         replayed.feet.z_m - current_.feet.z_m};
    const double error_m = std::hypot(error.x_m, error.y_m, error.z_m);
    largest_correction_m_ = std::max(largest_correction_m_, error_m);
    current_ = replayed;
    previous_.feet = {previous_.feet.x_m + error.x_m, previous_.feet.y_m + error.y_m, previous_.feet.z_m + error.z_m};
    if (error_m < largest_smoothed_correction_m)
        lag_ = {lag_.x_m - error.x_m, lag_.y_m - error.y_m, lag_.z_m - error.z_m};
}

int Prediction::advance(double elapsed_s, WalkInput input, const TilePyramid& tiles, const Outdoors& outdoors) {
    if (!has_begun_) return 0;
    const double kept = std::exp2(-elapsed_s / correction_half_life_s);
    lag_ = std::hypot(lag_.x_m, lag_.y_m, lag_.z_m) < 1e-4
               ? WorldPos{}
               : WorldPos{lag_.x_m * kept, lag_.y_m * kept, lag_.z_m * kept};
    lacks_ground_ = !step_walk(current_, input, tiles, outdoors);
    int ticks = 0;
    for (due_s_ += std::min(elapsed_s, longest_frame_s); due_s_ >= tick_s - rounding_s; due_s_ -= tick_s) {
        previous_ = current_;
        const std::optional<WalkState> next =
            lacks_server() ? std::nullopt : step_walk(current_, input, tiles, outdoors);
        if (!next) continue;
        current_ = *next;
        unacknowledged_.push_back(input);
        ++ticks;
    }
    return ticks;
}

std::optional<Inputs> Prediction::unacknowledged() const {
    if (unacknowledged_.empty()) return std::nullopt;
    const auto count = ptrdiff_t(std::min(unacknowledged_.size(), max_inputs_per_message));
    return Inputs{journey_, first_tick_, {unacknowledged_.begin(), unacknowledged_.begin() + count}};
}

WorldPos Prediction::eye() const {
    const double t = ramp(0.0, tick_s, due_s_);
    const WorldPos from = previous_.eye(), to = current_.eye();
    return {mix(from.x_m, to.x_m, t) + lag_.x_m, mix(from.y_m, to.y_m, t) + lag_.y_m,
            mix(from.z_m, to.z_m, t) + lag_.z_m};
}

}  // namespace fellwalk
