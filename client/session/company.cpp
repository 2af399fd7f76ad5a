#include "client/session/company.hpp"

#include "net/facing.hpp"
#include "world/base/maths.hpp"

namespace fellwalk {
namespace {

constexpr size_t max_tracks = 256, max_poses = 64, max_unread_lines = 200;
constexpr double forget_after_s = 1.5;
constexpr double jitter_allowed_s = 0.06;
constexpr double speed_half_life_s = 0.08;
constexpr double teleport_m_per_s = 2 * fly_fast_m_per_s;

}  // namespace

void Company::restart(PlayerId self) {
    std::vector<ChatLine> unread = take_chat();
    *this = {};
    self_ = self;
    chat_ = std::move(unread);
}

void Company::receive(const Snapshot& snapshot) {
    time_s_ += uint32_t(snapshot.time_ms - time_ms_) / 1e3;
    time_ms_ = snapshot.time_ms;
    const CoarsePos own = CoarsePos::of(snapshot.state.feet);
    const auto metres = [](double origin, double offset) { return (origin + offset) / CoarsePos::steps_per_m; };
    for (const auto& [id, offset, facing, gait, age_ms] : snapshot.others) {
        if (tracks_.size() >= max_tracks && !tracks_.contains(id)) continue;
        const WorldPos feet{metres(own.x, offset.x), metres(own.y, offset.y), metres(own.z, offset.z)};
        tracks_[id].add({time_s_ - age_ms / 1e3, feet, facing, gait});
    }
}

std::vector<ListedPlayer>::iterator Company::find_listed(PlayerId id) {
    const auto found = std::ranges::lower_bound(players_, id, {}, &ListedPlayer::id);
    return found != players_.end() && found->id == id ? found : players_.end();
}

void Company::receive(const Roster& roster) {
    for (const Departure& departure : roster.departures) {
        tracks_.erase(departure.id);
        const auto player = find_listed(departure.id);
        if (player == players_.end()) continue;
        receive(ChatLine{{}, player->name + " left"});
        players_.erase(player);
    }
    for (const ListedPlayer& player : roster.arrivals) {
        if ((!players_.empty() && player.id <= players_.back().id) || players_.size() >= max_listed_players) continue;
        players_.push_back(player);
        if (player.id > self_) receive(ChatLine{{}, player.name + " joined"});
    }
}

void Company::receive(ChatLine line) {
    if (chat_.size() >= max_unread_lines) chat_.erase(chat_.begin());
    chat_.push_back(std::move(line));
}

void Company::advance(double elapsed_s) {
    std::erase_if(tracks_, [](const auto& entry) { return entry.second.unseen_s > forget_after_s; });
    others_.clear();
    for (auto& [id, track] : tracks_) {
        OtherPlayer& other = others_.emplace_back(track.advance(elapsed_s));
        other.id = id;
        if (const auto listed = find_listed(id); listed != players_.end()) other.name = listed->name;
    }
}

void Company::Track::add(const Pose& pose) {
    unseen_s = 0;
    if (!poses.empty()) {
        const double since_s = pose.time_s - poses.back().time_s;
        if (since_s <= 0) return;
        gap_s = mix(gap_s, std::min(since_s, forget_after_s), since_s > gap_s ? 0.5 : 0.1);
        if (poses.size() >= max_poses ||
            distance_m(pose.feet.ground(), poses.back().feet.ground()) > teleport_m_per_s * since_s)
            poses.clear();
    }
    if (poses.empty()) shown_s = pose.time_s - gap_s;
    poses.push_back(pose);
}

OtherPlayer Company::Track::advance(double elapsed_s) {
    // The pace changes gently until the figure is two sightings behind, which rides out a lost one.
    const double late_s = poses.back().time_s + unseen_s - shown_s - (2 * gap_s + jitter_allowed_s);
    const double pace = std::clamp(1 + late_s, 0.7, 2.0);
    shown_s = std::min(shown_s + pace * elapsed_s, poses.back().time_s);
    unseen_s += elapsed_s;
    while (poses.size() > 1 && poses[1].time_s <= shown_s) poses.pop_front();

    const Pose &from = poses.front(), &to = poses[poses.size() > 1 ? 1 : 0];
    const bool is_moving = to.time_s > from.time_s && shown_s >= from.time_s;
    const double t = is_moving ? ramp(from.time_s, to.time_s, shown_s) : 0;
    const double speed = is_moving ? distance_m(from.feet.ground(), to.feet.ground()) / (to.time_s - from.time_s) : 0;
    speed_m_per_s = mix(speed, speed_m_per_s, std::exp2(-elapsed_s / speed_half_life_s));
    const double facing = from.facing + t * std::remainder(to.facing - from.facing, 256.0);
    return {.feet = {mix(from.feet.x_m, to.feet.x_m, t), mix(from.feet.y_m, to.feet.y_m, t),
                     mix(from.feet.z_m, to.feet.z_m, t)},
            .facing_degrees = degrees_of(std::fmod(facing + 256, 256.0)),
            .speed_m_per_s = speed_m_per_s,
            .gait = from.gait};
}

}  // namespace fellwalk
