// The players present, as a company: their names, the list that each is sent, and their chat.
#pragma once

#include <deque>
#include <map>
#include <unordered_set>

#include "net/messages.hpp"
#include "world/base/clock.hpp"

namespace fellwalk {

class Gathering {
public:
    explicit Gathering(Host& host) : host_(host) {}

    // A name that is taken gains a number.
    ListedPlayer join(PeerId peer, const std::string& name, bool is_editor);
    void leave(PlayerId id);

    size_t size() const { return members_.size(); }

    // To everyone, or else the speaker alone is told why not.
    void say(PlayerId id, std::string_view text, double time_s);

    // Sends each player the next part of the list, if one is due. All read from one copy, each at their own pace.
    void send_rosters(double time_s);

private:
    struct Member {
        ListedPlayer listed;
        PeerId peer;
        size_t departures_told;
        PlayerId last_told = 0;
        double told_s = 0;
        Allowance lines{1, 5};
    };

    Roster take_roster(Member& member) const;

    Host& host_;
    std::map<PlayerId, Member> members_;
    std::unordered_set<std::string> names_;  // In lower case.
    PlayerId last_id_ = 0;
    std::deque<PlayerId> departures_;  // Those that some member has not been told of.
    size_t departures_forgotten_ = 0;
    double sent_s_ = 0;
    Allowance lines_{10, 50};  // Each line goes to everyone, so the whole server has a limit too.
};

}  // namespace fellwalk
