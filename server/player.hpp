// A player as the server knows them. Their position comes only from running their inputs through the walk step.
#pragma once

#include "net/messages.hpp"
#include "server/tile_service.hpp"
#include "world/base/clock.hpp"

namespace fellwalk {

class Player {
public:
    Player(const WorldShape& shape, TileService& service, const Destination& start, bool may_fly);

    GroundPos place() const { return state_.feet.ground(); }

    void teleport(const Teleport& request);
    void receive(const Inputs& message);

    // Runs the inputs that are due and have ground to run on. Fails if the world cannot be read.
    Result<> advance(double time_s, const Outdoors& outdoors);

    // Nothing unless one is due, and the player's height is known.
    std::optional<Snapshot> take_snapshot(double time_s);

private:
    void move_to(const Destination& destination);
    Result<> load_ground();

    TileService& service_;
    bool may_fly_;
    TilePyramid ground_;
    std::unordered_map<TileKey, std::shared_ptr<const TileJob>> jobs_;

    WalkState state_;
    GroundPos velocity_;
    bool has_landed_ = false;  // Whether `state_` has met the ground since the last teleport.
    uint32_t journey_ = 0, next_tick_ = 0;
    std::deque<WalkInput> inputs_;
    double snapshot_s_ = 0;

    // Sending faster gains nothing. The slack is for a client whose clock runs a little fast.
    Allowance ticks_{1.01 * ticks_per_second, max_unacknowledged_inputs};
};

}  // namespace fellwalk
