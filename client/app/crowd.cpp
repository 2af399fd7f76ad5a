#include "client/app/crowd.hpp"

#include <algorithm>
#include <utility>

#include "world/base/maths.hpp"
#include "world/walk.hpp"

namespace fellwalk {
namespace {

constexpr double walking_stride_m = 2, running_stride_m = 4.6;  // For a pair of steps.
constexpr double strokes_per_s = 0.6, pace_change_per_s = 4;

}  // namespace

void Crowd::follow(std::span<const OtherPlayer> players, double elapsed_s) {
    const auto earlier = std::exchange(by_id_, {});
    figures_.clear();
    for (const OtherPlayer& player : players) {
        const auto known = earlier.find(player.id);
        const Figure before = known != earlier.end() ? known->second : Figure{};
        const bool swims = player.gait == Gait::swimming, flies = player.gait == Gait::flying;
        const double pace = flies ? 0 : swims ? 0.4 : std::min(1.0, player.speed_m_per_s / run_m_per_s);
        const double strides_per_s = swims ? strokes_per_s
                                     : player.gait == Gait::walking
                                         ? player.speed_m_per_s / mix(walking_stride_m, running_stride_m, pace)
                                         : 0;
        const double easing = std::min(1.0, pace_change_per_s * elapsed_s);
        figures_.push_back(by_id_[player.id] = {player.feet, float(player.facing_degrees),
                                                float(glm::fract(before.stride_turns + strides_per_s * elapsed_s)),
                                                float(mix<double>(before.pace, pace, easing)),
                                                (swims || flies) && player.speed_m_per_s > 0.5,
                                                uint32_t(std::hash<std::string>{}(player.name))});
    }
}

}  // namespace fellwalk
