#include "world/walking/surroundings.hpp"

#include "world/base/maths.hpp"
#include "world/tiles/objects.hpp"

namespace fellwalk {
namespace {

constexpr double shoulder_m = 0.3;  // How near a walker's middle comes to an object.
constexpr double step_up_m = 0.5;
constexpr double rim_drop_m = 0.4;  // An object's top slopes down by this at its edge, so that a step up is no jolt.
constexpr double skin_m = 0.01;     // Someone who leans on an object is not inside it.
constexpr double rounding_m = 1e-6;
constexpr int push_rounds = 4;
constexpr double two_strides_m = 2 * max_foot_m_per_s * tick_s;

static_assert(max_foot_m_per_s * tick_s < shoulder_m, "or a stride could pass the middle of a thin object");
static_assert(rim_drop_m < step_up_m, "or an object would block someone who stands on its rim");
static_assert(two_strides_m + shoulder_m + max_collider_radius_m < step_reach_m);

double radius_of(const ObjectKind& kind) {
    return std::min(kind.collider.radius_m, max_collider_radius_m);
}

}  // namespace

bool Surroundings::Obstacle::holds(GroundPos place) const {
    return distance_m(place, centre) < radius_m - skin_m;
}

std::optional<Surroundings> Surroundings::of(GroundPos place, const TilePyramid& tiles, const Outdoors& outdoors) {
    double widest_m = 0;
    for (const ObjectKind& kind : outdoors.catalogue) widest_m = std::max(widest_m, radius_of(kind));
    const Area reach = Area::around(place, two_strides_m + shoulder_m + widest_m);
    Surroundings found(tiles, outdoors);
    bool is_whole = true;
    for_each_sample(tiles.shape().tiles_over(reach, 0), [&](int x, int z) {
        const Tile* tile = tiles.exact_tile(x, z);
        is_whole = is_whole && tile != nullptr;
        if (is_whole) found.add_obstacles(*tile, reach.overlap(tiles.shape().extent()));
    });
    return is_whole ? std::optional(std::move(found)) : std::nullopt;
}

void Surroundings::add_obstacles(const Tile& tile, const Area& area) {
    const double spacing_m = shape().spacing_m;
    const auto cell = [&](double m) { return int(std::floor(m / spacing_m)); };
    const SampleRect cells{cell(area.west_m), cell(area.north_m), cell(area.east_m), cell(area.south_m)};
    for_each_sample(cells.overlap(tile.objects.rect()), [&](int x, int z) {
        const uint16_t id = Placement::of(tile.objects(x, z)).id;
        const ObjectKind* kind = id != 0 ? outdoors_->find_kind(id) : nullptr;
        if (kind == nullptr || kind->collider.radius_m <= 0) return;
        const GroundPos centre = middle_of_cell(x, z, spacing_m);
        obstacles_.push_back(
            {centre, radius_of(*kind) + shoulder_m, ground(centre).height_m + kind->collider.height_m});
    });
}

Ground Surroundings::ground(GroundPos place) const {
    const std::optional<Ground> found = tiles_->ground_at(place);
    assert(found);
    return found.value_or(Ground{});
}

double Surroundings::water_level_m(GroundPos place) const {
    return tiles_->water_level_m_at(place, *outdoors_).value_or(-max_coordinate_m);
}

double Surroundings::floor_m(GroundPos place, double feet_m) const {
    double highest_m = ground(place).height_m;
    for (const Obstacle& obstacle : obstacles_) {
        if (obstacle.top_m > feet_m + step_up_m || !obstacle.holds(place)) continue;
        const double on_rim =
            ramp(obstacle.radius_m - shoulder_m, obstacle.radius_m, distance_m(place, obstacle.centre));
        highest_m = std::max(highest_m, obstacle.top_m - rim_drop_m * on_rim);
    }
    return highest_m;
}

std::optional<GroundPos> Surroundings::clear_of_objects(GroundPos from, GroundPos to, double feet_m) const {
    // A push out of one object can be a push into the next.
    for (int round = 0; round < push_rounds; ++round) {
        bool is_clear = true;
        for (const Obstacle& obstacle : obstacles_) {
            const GroundPos centre = obstacle.centre;
            const double away_m = distance_m(to, centre);
            if (away_m >= obstacle.radius_m - rounding_m || obstacle.top_m <= feet_m + step_up_m ||
                obstacle.holds(from))
                continue;
            const double stretch = obstacle.radius_m / std::max(away_m, rounding_m);
            to = {mix(centre.x_m, to.x_m, stretch), mix(centre.z_m, to.z_m, stretch)};
            is_clear = false;
        }
        if (is_clear) return to;
    }
    return std::nullopt;
}

}  // namespace fellwalk
