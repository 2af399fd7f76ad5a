#include "world/walking/stride.hpp"

#include "world/base/maths.hpp"

namespace fellwalk {
namespace {

constexpr double bank_height_m = 1;
constexpr double max_scramble_m = 2.5 * tick_s;               // Up a bank, in one tick.
constexpr double max_mean_slope = 1.05 * max_walkable_slope;  // With room for rounding.
constexpr double longest_detour = 1.5;                        // Of a stride that an object pushes aside.

GroundPos scaled(GroundPos stride, double scale) {
    return {stride.x_m * scale, stride.z_m * scale};
}

// The part of `stride` that runs along the contour.
GroundPos along_contour(GroundPos stride, const Ground& ground) {
    if (ground.slope() == 0) return {};
    const double uphill = (stride.x_m * ground.rise_east + stride.z_m * ground.rise_south) / squared(ground.slope());
    // Slightly more than the climb is taken off, so that rounding never leaves any.
    return {stride.x_m - 1.01 * uphill * ground.rise_east, stride.z_m - 1.01 * uphill * ground.rise_south};
}

// A stride of less than a cell, which therefore steps over no ridge.
class ShortStride {
public:
    ShortStride(const Surroundings& around, WorldPos feet, double objects_feet_m)
        : around_(around), feet_(feet), objects_feet_m_(objects_feet_m) {}

    GroundPos take(GroundPos stride) const {
        const GroundPos to = past_objects(stride);
        const Ground ground = around_.ground(to);
        if (can_climb(to, ground)) return to;
        const GroundPos up_bank = past_objects(scaled(stride, std::min(1.0, max_scramble_m / rise_to(ground))));
        if (is_bank(around_, up_bank)) return up_bank;
        const GroundPos aside = past_objects(along_contour(stride, ground));
        return can_climb(aside, around_.ground(aside)) ? aside : feet_.ground();
    }

private:
    double rise_to(const Ground& ground) const { return ground.height_m - feet_.y_m; }

    bool can_climb(GroundPos to, const Ground& ground) const {
        return rise_to(ground) <= 0 || (ground.slope() <= max_walkable_slope &&
                                        rise_to(ground) <= max_mean_slope * distance_m(feet_.ground(), to));
    }

    GroundPos past_objects(GroundPos stride) const {
        const GroundPos from = feet_.ground();
        const GroundPos aim = inside_walls(around_.shape(), {from.x_m + stride.x_m, from.z_m + stride.z_m});
        const GroundPos to = around_.clear_of_objects(from, aim, objects_feet_m_).value_or(from);
        if (to == aim) return to;
        const bool fits =
            inside_walls(around_.shape(), to) == to && distance_m(from, to) <= longest_detour * distance_m({}, stride);
        return fits ? to : from;
    }

    const Surroundings& around_;
    WorldPos feet_;
    double objects_feet_m_;  // The height at the start of the tick decides which objects are in the way.
};

}  // namespace

GroundPos take_stride(const Surroundings& around, WorldPos feet, GroundPos stride) {
    const double start_m = feet.y_m;
    const int parts = int(std::ceil(distance_m({}, stride) / (around.shape().spacing_m / 4)));
    for (int part = 0; part < parts; ++part) {
        if (part > 0) feet.y_m = std::max(feet.y_m, around.ground(feet.ground()).height_m);
        const GroundPos to = ShortStride(around, feet, start_m).take(scaled(stride, 1.0 / parts));
        feet = {to.x_m, feet.y_m, to.z_m};
    }
    return feet.ground();
}

bool is_bank(const Surroundings& around, GroundPos place) {
    return around.ground(place).height_m <= around.water_level_m(place) + bank_height_m;
}

}  // namespace fellwalk
