// The other players as a client knows them: who is present, where those nearby are, and what has been said.
#pragma once

#include <deque>
#include <map>

#include "client/session/other_player.hpp"
#include "net/messages.hpp"

namespace fellwalk {

class Company {
public:
    // Ids last for one connection.
    void restart(PlayerId self);

    void receive(const Snapshot& snapshot);
    void receive(const Roster& roster);
    void receive(ChatLine line);

    // Moves the figures on.
    void advance(double elapsed_s);

    const std::vector<OtherPlayer>& others() const { return others_; }
    const std::vector<ListedPlayer>& players() const { return players_; }
    std::vector<ChatLine> take_chat() { return std::exchange(chat_, {}); }

private:
    struct Pose {
        double time_s;  // By the server's clock.
        WorldPos feet;
        uint8_t facing;
        Gait gait;
    };

    // A figure plays its poses back a little late, so that there is always a next one to move toward.
    struct Track {
        std::deque<Pose> poses;
        double shown_s = 0;
        double gap_s = 0.1;  // Between its sightings, lately.
        double unseen_s = 0;
        double speed_m_per_s = 0;

        void add(const Pose& pose);
        OtherPlayer advance(double elapsed_s);
    };

    std::vector<ListedPlayer>::iterator find_listed(PlayerId id);

    PlayerId self_ = 0;
    uint32_t time_ms_ = 0;
    double time_s_ = 0;
    std::map<PlayerId, Track> tracks_;
    std::vector<OtherPlayer> others_;
    std::vector<ListedPlayer> players_;
    std::vector<ChatLine> chat_;
};

}  // namespace fellwalk
