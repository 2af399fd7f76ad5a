// How players move. The server and the client's prediction call the same step, at a fixed tick, on the same
// quantised input. It uses only exactly rounded arithmetic, so they agree to the bit.
#pragma once

#include "world/outdoors/stock.hpp"
#include "world/tiles/tile_pyramid.hpp"

namespace fellwalk {

constexpr int ticks_per_second = 60;
constexpr double tick_s = 1.0 / ticks_per_second;

constexpr double eye_height_m = 1.7;
constexpr double body_radius_m = 0.5;  // How near a player comes to the world's walls.
constexpr double walk_m_per_s = 3, run_m_per_s = 9;
constexpr double fly_m_per_s = 40, fly_fast_m_per_s = 200;
constexpr double max_walkable_slope = 1;  // 45 degrees.
constexpr double swim_draught_m = 1.35;   // How far a floating swimmer's feet are below the surface.

// A wider collider counts as this wide, so that no step reads a tile further away than `step_reach_m`.
constexpr double max_collider_radius_m = 4, step_reach_m = 5;

// `up` counts only in flight and in deep water.
struct WalkInput {
    static constexpr int full = 127;

    int8_t east = 0, up = 0, south = 0;  // The direction to move in; anything longer than `full` is shortened.
    bool run = false, jump = false, fly = false;
    uint8_t facing = 0;  // Only for other players to see: 256ths of a turn, clockwise from north.

    bool operator==(const WalkInput&) const = default;
};

struct WalkState {
    WorldPos feet;
    double rising_m_per_s = 0;
    bool on_ground = true;  // A walker on the ground stays on it, wherever an edit or a teleport puts it.
    bool swimming = false;
    double east_m_per_s = 0, south_m_per_s = 0;

    WorldPos eye() const { return {feet.x_m, feet.y_m + eye_height_m, feet.z_m}; }
    bool operator==(const WalkState&) const = default;
};

// The state one tick later. Nothing if that needs ground which `tiles` lacks: the caller waits for the tile,
// since a guessed height would disagree with the server's.
std::optional<WalkState> step_walk(const WalkState& state, WalkInput input, const TilePyramid& tiles,
                                   const Outdoors& outdoors = stock_outdoors());

// The nearest place where a player fits between the walls.
GroundPos inside_walls(const WorldShape& shape, GroundPos place);

double flight_ceiling_m(const WorldShape& shape);

// How far the input asks to move, in metres a second.
WorldPos wished_velocity(WalkInput input);

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, WalkInput& input) {
    return stream.integer(input.east) && stream.integer(input.up) && stream.integer(input.south) &&
           stream.integer(input.run) && stream.integer(input.jump) && stream.integer(input.fly) &&
           stream.integer(input.facing);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, WalkState& state) {
    return serialize(stream, state.feet) && stream.real(state.rising_m_per_s, -1000, 1000) &&
           stream.integer(state.on_ground) && stream.integer(state.swimming) &&
           stream.real(state.east_m_per_s, -1000, 1000) && stream.real(state.south_m_per_s, -1000, 1000);
}

}  // namespace fellwalk
