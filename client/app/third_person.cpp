#include "client/app/third_person.hpp"

#include <glm/trigonometric.hpp>

namespace fellwalk {
namespace {

constexpr double boom_m_per_s = 18, body_turn_per_s = 10;
constexpr double lift = 0.1;  // For each metre of boom, so that the head does not hide what the player faces.
constexpr double probe_m = 0.1, above_water_m = 0.15, moving_m_per_s = 0.3;
constexpr int halvings = 10;

bool clears_ground(WorldPos place, const TilePyramid& tiles) {
    constexpr double reach_m = ThirdPerson::clearance_m / 2;
    constexpr std::array<GroundPos, 5> around{{{0, 0}, {reach_m, 0}, {-reach_m, 0}, {0, reach_m}, {0, -reach_m}}};
    return std::ranges::all_of(around, [&](GroundPos offset) {
        const std::optional<Ground> ground = tiles.best_ground_at({place.x_m + offset.x_m, place.z_m + offset.z_m});
        return !ground || place.y_m - ground->height_m >= ThirdPerson::clearance_m;
    });
}

double speed_of(const WalkState& player) {
    return std::hypot(player.east_m_per_s, player.south_m_per_s);
}

}  // namespace

void ThirdPerson::follow(bool is_wanted, const WalkState& player, double look_degrees, double elapsed_s) {
    if (boom_m_ == 0) body_degrees_ = look_degrees;
    boom_m_ = std::clamp(boom_m_ + (is_wanted ? 1 : -1) * boom_m_per_s * elapsed_s, 0.0, full_boom_m);
    if (speed_of(player) < moving_m_per_s) return;
    const double course_degrees = glm::degrees(std::atan2(player.east_m_per_s, -player.south_m_per_s));
    body_degrees_ += std::remainder(course_degrees - body_degrees_, 360) * std::min(1.0, body_turn_per_s * elapsed_s);
}

WorldPos ThirdPerson::eye(WorldPos head, glm::vec3 forward, const TilePyramid& tiles, const Outdoors& outdoors) const {
    if (boom_m_ == 0) return head;
    const auto at = [&](double back_m) {
        return WorldPos{head.x_m - forward.x * back_m, head.y_m + (lift - forward.y) * back_m,
                        head.z_m - forward.z * back_m};
    };
    const auto is_dry = [&](WorldPos place) {
        const std::optional<double> water_m = tiles.water_m_at(place.ground(), outdoors);
        return !water_m || place.y_m >= *water_m + above_water_m;
    };
    const bool stays_dry = is_dry(head);
    const auto is_free = [&](double back_m) {
        return clears_ground(at(back_m), tiles) && (!stays_dry || is_dry(at(back_m)));
    };
    double free_m = 0, step_m = probe_m;
    while (free_m < boom_m_ && is_free(std::min(free_m + step_m, boom_m_))) free_m = std::min(free_m + step_m, boom_m_);
    // Whole probes would make the camera judder along a slope.
    for (int halving = 0; halving < halvings && free_m < boom_m_; ++halving) {
        step_m /= 2;
        if (free_m + step_m < boom_m_ && is_free(free_m + step_m)) free_m += step_m;
    }
    return at(free_m);
}

OtherPlayer ThirdPerson::body(WorldPos head, const WalkState& player, bool flies) const {
    return {.feet = {head.x_m, head.y_m - eye_height_m, head.z_m},
            .facing_degrees = body_degrees_,
            .speed_m_per_s = speed_of(player),
            .gait = player.swimming    ? Gait::swimming
                    : player.on_ground ? Gait::walking
                    : flies            ? Gait::flying
                                       : Gait::airborne};
}

}  // namespace fellwalk
