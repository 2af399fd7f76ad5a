#include "world/walk.hpp"

#include "world/base/maths.hpp"

namespace fellwalk {
namespace {

constexpr double gravity_m_per_s2 = 15;  // More than Earth's, or a jump feels like floating.
constexpr double jump_m_per_s = 5.5;
constexpr double max_fall_m_per_s = 80;
constexpr double flight_headroom_m = 4'000;  // Above the top of the height range.

struct Footing {
    GroundPos place;
    Ground ground;
};

std::optional<Footing> footing_after(GroundPos from, GroundPos stride, const TilePyramid& tiles) {
    const GroundPos place = inside_walls(tiles.shape(), {from.x_m + stride.x_m, from.z_m + stride.z_m});
    const std::optional<Ground> ground = tiles.ground_at(place);
    if (!ground) return std::nullopt;
    return Footing{place, *ground};
}

// The part of `stride` that runs along the contour.
GroundPos along_contour(GroundPos stride, const Ground& ground) {
    const double uphill = (stride.x_m * ground.rise_east + stride.z_m * ground.rise_south) / squared(ground.slope());
    // Slightly more than the climb is taken off, so that rounding never leaves any.
    return {stride.x_m - 1.01 * uphill * ground.rise_east, stride.z_m - 1.01 * uphill * ground.rise_south};
}

// Where a stride ends when ground too steep to climb turns it aside.
std::optional<Footing> take_stride(const Footing& from, double feet_m, GroundPos stride, const TilePyramid& tiles) {
    const auto blocked = [&](const std::optional<Footing>& to) {
        return to && to->ground.height_m > feet_m && to->ground.slope() > max_walkable_slope;
    };
    std::optional<Footing> to = footing_after(from.place, stride, tiles);
    if (blocked(to)) to = footing_after(from.place, along_contour(stride, to->ground), tiles);
    return blocked(to) ? from : to;
}

std::optional<WalkState> step_flight(const WorldPos& feet, WorldPos velocity, const TilePyramid& tiles) {
    const std::optional<Footing> to =
        footing_after(feet.ground(), {velocity.x_m * tick_s, velocity.z_m * tick_s}, tiles);
    if (!to) return std::nullopt;
    const double ceiling_m = flight_ceiling_m(tiles.shape());
    const double height_m = std::clamp(feet.y_m + velocity.y_m * tick_s, to->ground.height_m, ceiling_m);
    return WalkState{.feet = {to->place.x_m, height_m, to->place.z_m}, .on_ground = false};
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
                                   const Outdoors& /*outdoors*/) {
    const std::optional<Footing> from = footing_after(state.feet.ground(), {}, tiles);
    if (!from) return std::nullopt;
    const double ground_m = from->ground.height_m;
    const double feet_m = state.on_ground ? ground_m : std::max(state.feet.y_m, ground_m);
    const WorldPos velocity = wished_velocity(input);
    if (input.fly) return step_flight({from->place.x_m, feet_m, from->place.z_m}, velocity, tiles);

    const std::optional<Footing> to = take_stride(*from, feet_m, {velocity.x_m * tick_s, velocity.z_m * tick_s}, tiles);
    if (!to) return std::nullopt;

    // No jumping from steep ground, or hopping would climb any cliff.
    const bool jumps = state.on_ground && input.jump && from->ground.slope() <= max_walkable_slope;
    const double rising =
        jumps ? jump_m_per_s : std::max(state.rising_m_per_s - gravity_m_per_s2 * tick_s, -max_fall_m_per_s);
    const double airborne_m = feet_m + rising * tick_s;

    // Feet follow the ground down any slope that a runner could hold, and leave it only at a drop.
    const double max_step_down_m = state.on_ground && !jumps ? 2 * max_walkable_slope * run_m_per_s * tick_s : 0;
    if (airborne_m - to->ground.height_m <= max_step_down_m) {
        return WalkState{.feet = {to->place.x_m, to->ground.height_m, to->place.z_m}};
    }
    return WalkState{{to->place.x_m, airborne_m, to->place.z_m}, rising, false};
}

}  // namespace fellwalk
