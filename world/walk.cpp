#include "world/walk.hpp"

#include "world/walking/on_foot.hpp"

namespace fellwalk {
namespace {

constexpr double flight_headroom_m = 4'000;  // Above the top of the height range.

static_assert(fly_fast_m_per_s * tick_s < step_reach_m);

// A flyer passes through objects and water, and rides up over the land.
std::optional<WalkState> step_flight(const WalkState& state, WorldPos velocity, const TilePyramid& tiles) {
    const WorldPos feet = state.feet;
    const GroundPos to =
        inside_walls(tiles.shape(), {feet.x_m + velocity.x_m * tick_s, feet.z_m + velocity.z_m * tick_s});
    const std::optional<Ground> left = tiles.ground_at(feet.ground()), reached = tiles.ground_at(to);
    if (!left || !reached) return std::nullopt;
    const double wished_m = std::max(feet.y_m, left->height_m) + velocity.y_m * tick_s;
    const double height_m = std::clamp(wished_m, reached->height_m, flight_ceiling_m(tiles.shape()));
    return WalkState{.feet = {to.x_m, height_m, to.z_m}, .on_ground = false};
}

}  // namespace

GroundPos inside_walls(const WorldShape& shape, GroundPos place) {
    const Area all = shape.extent();
    const double gap_m = std::min({body_radius_m, (all.east_m - all.west_m) / 2, (all.south_m - all.north_m) / 2});
    return Area{all.west_m + gap_m, all.north_m + gap_m, all.east_m - gap_m, all.south_m - gap_m}.nearest(place);
}

double flight_ceiling_m(const WorldShape& shape) {
    return shape.range.high_m() + flight_headroom_m;
}

WorldPos wished_velocity(WalkInput input) {
    const double east = input.east, up = input.fly ? input.up : 0, south = input.south;
    const double length = std::max(double(WalkInput::full), std::sqrt(east * east + up * up + south * south));
    const double flying = input.run ? fly_fast_m_per_s : fly_m_per_s, walking = input.run ? run_m_per_s : walk_m_per_s;
    const double scale = (input.fly ? flying : walking) / length;
    return {east * scale, up * scale, south * scale};
}

std::optional<WalkState> step_walk(const WalkState& state, WalkInput input, const TilePyramid& tiles,
                                   const Outdoors& outdoors) {
    const GroundPos place = inside_walls(tiles.shape(), state.feet.ground());
    WalkState inside = state;
    inside.feet = {place.x_m, state.feet.y_m, place.z_m};
    if (input.fly) return step_flight(inside, wished_velocity(input), tiles);
    const std::optional<Surroundings> around = Surroundings::of(place, tiles, outdoors);
    return around ? std::optional(step_on_foot(inside, input, *around)) : std::nullopt;
}

}  // namespace fellwalk
