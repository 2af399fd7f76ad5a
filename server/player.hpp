// A player as the server knows them. Their position comes only from running their inputs through the walk step, no
// faster than time passes.
#pragma once

#include "net/messages.hpp"
#include "server/crowd.hpp"
#include "server/tile_service.hpp"
#include "world/base/clock.hpp"

namespace fellwalk {

class Player {
public:
    // A returning player carries on from the very state that they left, in mid-jump if need be.
    using Start = std::variant<Destination, WalkState>;

    Player(const WorldShape& shape, TileService& service, const Start& start, uint8_t facing);

    const WalkState& state() const { return state_; }
    GroundPos place() const { return state_.feet.ground(); }
    Figure figure() const;

    // Whether their height is known.
    bool has_landed() const { return has_landed_; }

    // And teleport.
    void allow_flight(bool may_fly) { may_fly_ = may_fly; }

    void teleport(const Teleport& request);
    void receive(const Inputs& message);

    // Runs the inputs that are due and have ground to run on. Fails if the world cannot be read.
    Result<> advance(double time_s, const Outdoors& outdoors);

    // Nothing unless one is due, and the player has landed. It holds no other players yet.
    std::optional<Snapshot> take_snapshot(double time_s);

private:
    bool is_falling() const { return !may_fly_ && !state_.on_ground && !state_.swimming; }
    void move_to(const Destination& destination);
    void plan_ground();
    Result<> load_ground();
    void land(double time_s, const Outdoors& outdoors);
    bool step(WalkInput input, double time_s, const Outdoors& outdoors);

    TileService& service_;
    bool may_fly_ = false;
    TilePyramid ground_;
    std::unordered_map<TileKey, std::shared_ptr<const TileJob>> jobs_;
    int ticks_to_plan_ = 0;

    WalkState state_;
    WalkInput last_input_;
    GroundPos velocity_;
    bool has_landed_ = false;  // Whether `state_` has met the ground since the last teleport.
    bool is_returning_ = false;
    uint32_t journey_ = 0, next_tick_ = 0;
    std::deque<WalkInput> inputs_;

    std::optional<double> arrived_s_;
    double walked_to_s_ = 0;  // Each tick uses up real time, from their arrival on. So sending faster gains nothing.
    double fallen_to_s_ = 0;  // The same, from when they last left the ground.
    double figure_s_ = 0, snapshot_due_s_ = 0;

    // Time lost to a bad link is made up gently, so that holding inputs back gives no dash.
    Allowance catching_up_{1.5 * ticks_per_second, ticks_per_second / 4.0};
};

}  // namespace fellwalk
