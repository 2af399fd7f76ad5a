// One simulated player. It sends what a real client sends, as often, but predicts nothing and decodes no tiles.
#pragma once

#include <deque>
#include <random>
#include <set>

#include "net/messages.hpp"
#include "tools/bots/tally.hpp"

namespace fellwalk {

struct BotHabits {
    bool gathers = false;     // On the world's start, or else they spread out
    double spread_m = 8'000;  // over a square of this side around it.
    bool fetches_tiles = false;
};

class Bot {
public:
    Bot(Host& host, PeerId peer, int number, const BotHabits& habits, Tally& tally);

    void say_hello(const std::optional<Hash>& proof = {});
    void receive(const ServerMessage& message, double time_s);
    void act(double time_s);

    // Its figures go into the tally between these two.
    void start_measuring(double time_s);
    void stop_measuring(double time_s);

    void give_up(const std::string& reason, double time_s);

    bool is_joining() const { return !is_walking_ && !has_failed_; }
    bool is_walking() const { return is_walking_ && !has_failed_; }
    bool may_teleport() const { return welcome_.may_fly; }

private:
    void arrive(const Welcome& welcome);
    void follow(const Snapshot& snapshot, double time_s);
    WalkInput choose_input();
    void plan_tiles();
    void ask_for_tiles();
    double random(double low, double high) { return std::uniform_real_distribution(low, high)(random_); }

    Host& host_;
    PeerId peer_;
    int number_;
    const BotHabits& habits_;
    Tally& tally_;
    std::minstd_rand random_;
    Welcome welcome_;
    bool is_walking_ = false, has_failed_ = false;

    uint32_t journey_ = 0, first_tick_ = 0;
    std::deque<std::pair<WalkInput, double>> unacknowledged_;  // With when each was made.
    double tick_due_s_ = 0, sending_due_s_ = 0;
    GroundPos place_;
    double heading_rad_ = 0;
    int ticks_to_turn_ = 0;

    std::optional<double> measured_from_s_;
    size_t snapshot_bytes_ = 0;

    std::optional<TileKey> planned_from_;
    std::set<TileKey> tiles_asked_;
    std::vector<TileKey> tiles_to_ask_;  // The coarsest last.
    size_t tiles_awaited_ = 0;
};

}  // namespace fellwalk
