#include "server/gathering.hpp"

#include "world/base/text.hpp"

namespace fellwalk {
namespace {

constexpr double round_interval_s = 0.05, roster_interval_s = 0.5;
constexpr size_t max_rosters_per_round = 400;
constexpr size_t max_waiting_bytes = 64'000;  // More than tiles alone ever take up.

}  // namespace

ListedPlayer Gathering::join(PeerId peer, const std::string& name, bool is_editor) {
    std::string unique = name;
    for (int number = 2; !names_.insert(lower_case(unique)).second; ++number) {
        const std::string suffix = fmt::format(" {}", number);
        unique = printable(name.substr(0, max_player_name_bytes - suffix.size())) + suffix;
    }
    const ListedPlayer listed{++last_id_, unique, is_editor};
    members_.emplace(listed.id, Member{listed, peer, departures_forgotten_ + departures_.size()});
    return listed;
}

void Gathering::leave(PlayerId id) {
    names_.erase(lower_case(members_.at(id).listed.name));
    members_.erase(id);
    departures_.push_back(id);
}

void Gathering::say(PlayerId id, std::string_view text, double time_s) {
    Member& speaker = members_.at(id);
    Result<std::string> line = check_chat(text);
    if (line && !speaker.lines.take(1, time_s)) line = fail("you are talking too fast");
    if (line && !speaker.listed.is_editor && !lines_.take(1, time_s)) line = fail("too many are talking at once");
    if (!line) return send(host_, speaker.peer, ChatLine{{}, "Not sent: " + line.error().message});
    const Bytes message = encode(ChatLine{speaker.listed.name, *line});
    for (const auto& [other, member] : members_) host_.send(member.peer, ChatLine::channel, message);
}

Roster Gathering::take_roster(Member& member) const {
    Roster roster;
    while (member.departures_told < departures_forgotten_ + departures_.size() &&
           roster.departures.size() < max_departures)
        roster.departures.push_back({departures_[member.departures_told++ - departures_forgotten_]});
    for (auto next = members_.upper_bound(member.last_told);
         next != members_.end() && roster.arrivals.size() < max_arrivals; ++next) {
        roster.arrivals.push_back(next->second.listed);
        member.last_told = next->first;
    }
    return roster;
}

void Gathering::send_rosters(double time_s) {
    if (time_s - sent_s_ < round_interval_s) return;
    sent_s_ = time_s;
    const size_t departures = departures_forgotten_ + departures_.size();
    size_t least_told = departures, sent = 0;
    for (auto& [id, member] : members_) {
        const bool has_news = member.departures_told < departures || member.last_told < members_.rbegin()->first;
        if (has_news && sent < max_rosters_per_round && time_s - member.told_s >= roster_interval_s &&
            host_.status(member.peer).waiting_bulk_bytes < max_waiting_bytes) {
            send(host_, member.peer, take_roster(member));
            member.told_s = time_s;
            ++sent;
        }
        least_told = std::min(least_told, member.departures_told);
    }
    for (; departures_forgotten_ < least_told; ++departures_forgotten_) departures_.pop_front();
}

}  // namespace fellwalk
