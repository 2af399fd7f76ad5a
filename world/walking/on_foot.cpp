#include "world/walking/on_foot.hpp"

#include "world/base/maths.hpp"
#include "world/walking/stride.hpp"

namespace fellwalk {
namespace {

constexpr double gravity_m_per_s2 = 15;  // More than Earth's, or a jump feels like floating.
constexpr double jump_m_per_s = 5.5;
constexpr double max_fall_m_per_s = 80;

// How long it takes to reach full speed.
constexpr double firm_pickup_s = 0.15, water_pickup_s = 0.4, loose_pickup_s = 0.5;

// Feet follow the ground, and a swimmer the surface, down any slope that a runner could hold.
constexpr double max_step_down_m = 2 * max_walkable_slope * run_m_per_s * tick_s;

constexpr double ankle_m = 0.2;
constexpr double swim_pace = 0.5;  // Of the speed on land. Wading slows toward it as the water deepens.
constexpr double dive_m_per_s = 2.5, float_up_m_per_s = 1;

double speed_of(GroundPos velocity) {
    return distance_m({}, velocity);
}

GroundPos limited(GroundPos velocity, double most) {
    const double speed = speed_of(velocity);
    return speed > most ? GroundPos{velocity.x_m * most / speed, velocity.z_m * most / speed} : velocity;
}

// One tick's progress from one velocity toward another.
GroundPos steered(GroundPos from, GroundPos to, double pickup_s) {
    const double change = std::max({walk_m_per_s, speed_of(from), speed_of(to)}) * tick_s / pickup_s;
    const double gap = distance_m(from, to);
    return gap <= change ? to : GroundPos{mix(from.x_m, to.x_m, change / gap), mix(from.z_m, to.z_m, change / gap)};
}

double steered(double from, double to, double pickup_s) {
    return steered(GroundPos{from, 0}, GroundPos{to, 0}, pickup_s).x_m;
}

// Gravity has its way down the slope, and the player can only steer across it.
GroundPos sliding(GroundPos velocity, GroundPos wish, const Ground& ground) {
    const double slope = ground.slope(), secant_squared = 1 + slope * slope;
    const GroundPos down{-ground.rise_east / slope, -ground.rise_south / slope}, across{down.z_m, -down.x_m};
    const auto part = [](GroundPos whole, GroundPos axis) { return whole.x_m * axis.x_m + whole.z_m * axis.z_m; };
    double downward = std::max(0.0, part(velocity, down));
    if (squared(downward) * secant_squared < squared(max_foot_m_per_s))
        downward += gravity_m_per_s2 * slope / secant_squared * tick_s;
    const double sideways = steered(part(velocity, across), part(wish, across), loose_pickup_s);
    return {down.x_m * downward + across.x_m * sideways, down.z_m * downward + across.z_m * sideways};
}

class Step {
public:
    Step(const WalkState& state, WalkInput input, const Surroundings& around)
        : input_(input), around_(around), state_(state), ground_(around.ground(state.feet.ground())) {
        // An edit, a flood or a teleport may have moved what the player stood on.
        const GroundPos place = state.feet.ground();
        const double floor_m = around.floor_m(place, std::max(state.feet.y_m, ground_.height_m));
        water_m_ = around.water_level_m(place);
        const double afloat_m = water_m_ - swim_draught_m;
        state_.feet.y_m = std::max(floor_m, state.on_ground ? afloat_m : state.feet.y_m);
        state_.swimming = floor_m < afloat_m && state_.feet.y_m <= afloat_m;
        state_.on_ground = state.on_ground && !state_.swimming;
        is_on_steep_ = state_.on_ground && floor_m == ground_.height_m && ground_.slope() > max_walkable_slope;
    }

    WalkState take() const {
        GroundPos velocity = limited(level_velocity(), max_foot_m_per_s);
        const GroundPos from = state_.feet.ground(), stride{velocity.x_m * tick_s, velocity.z_m * tick_s};
        const GroundPos to = take_stride(around_, state_.feet, stride);
        // What stops the stride takes the speed too.
        if (distance_m(to, {from.x_m + stride.x_m, from.z_m + stride.z_m}) > 1e-6)
            velocity = limited({(to.x_m - from.x_m) / tick_s, (to.z_m - from.z_m) / tick_s}, speed_of(velocity));
        WalkState next = rise_or_fall(to);
        next.east_m_per_s = velocity.x_m;
        next.south_m_per_s = velocity.z_m;
        return next;
    }

private:
    GroundPos level_velocity() const {
        const GroundPos velocity{state_.east_m_per_s, state_.south_m_per_s}, full = wished_velocity(input_).ground();
        const double pace = mix(1.0, swim_pace, ramp(ankle_m, swim_draught_m, water_m_ - state_.feet.y_m));
        const GroundPos wish{full.x_m * pace, full.z_m * pace};
        if (state_.swimming) return steered(velocity, wish, water_pickup_s);
        if (!state_.on_ground) return wish == GroundPos{} ? velocity : steered(velocity, wish, loose_pickup_s);
        const bool wants_up = wish.x_m * ground_.rise_east + wish.z_m * ground_.rise_south > 0;
        const bool slides = is_on_steep_ && !(wants_up && is_bank(around_, state_.feet.ground()));
        return slides ? sliding(velocity, wish, ground_) : steered(velocity, wish, firm_pickup_s);
    }

    // No jumping from steep ground, or hopping would climb any cliff.
    bool jumps() const { return input_.jump && state_.on_ground && !is_on_steep_; }

    double rising_m_per_s() const {
        if (jumps()) return jump_m_per_s;
        if (!state_.swimming) return std::max(state_.rising_m_per_s - gravity_m_per_s2 * tick_s, -max_fall_m_per_s);
        const double up = input_.jump ? 1 : std::max(-1.0, double(input_.up) / WalkInput::full);
        const double wish = up < 0 ? up * dive_m_per_s : mix(float_up_m_per_s, dive_m_per_s, up);
        return steered(state_.rising_m_per_s, wish, water_pickup_s);
    }

    WalkState rise_or_fall(GroundPos place) const {
        const double floor_m = around_.floor_m(place, state_.feet.y_m);
        const double afloat_m = around_.water_level_m(place) - swim_draught_m;
        const double rising = rising_m_per_s(), free_m = state_.feet.y_m + rising * tick_s;
        const auto at = [&](double feet_m) { return WorldPos{place.x_m, feet_m, place.z_m}; };
        const bool is_held_down = state_.swimming || (state_.on_ground && !jumps());
        const bool is_above = free_m - std::max(floor_m, afloat_m) > (is_held_down ? max_step_down_m : 0);
        if (is_above) return {.feet = at(free_m), .rising_m_per_s = rising, .on_ground = false};
        if (floor_m >= afloat_m) return {.feet = at(floor_m)};
        const double feet_m = std::clamp(free_m, floor_m, afloat_m);
        return {
            .feet = at(feet_m), .rising_m_per_s = feet_m == free_m ? rising : 0, .on_ground = false, .swimming = true};
    }

    WalkInput input_;
    const Surroundings& around_;
    WalkState state_;
    Ground ground_;
    double water_m_ = 0;
    bool is_on_steep_ = false;
};

}  // namespace

WalkState step_on_foot(const WalkState& state, WalkInput input, const Surroundings& around) {
    return Step(state, input, around).take();
}

}  // namespace fellwalk
