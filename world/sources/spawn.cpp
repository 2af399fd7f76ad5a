#include "world/sources/spawn.hpp"

#include "world/base/maths.hpp"
#include "world/sources/survey.hpp"
#include "world/walk.hpp"

namespace fellwalk {
namespace {

constexpr double survey_cell_m = 64;
constexpr int survey_reach = 220, candidate_reach = 160;  // In the survey's cells.
constexpr size_t shortlist = 48;
constexpr int close_up_levels = 4, close_up_reach = 56;
constexpr int underfoot_reach = 56;

// The sun stands in the south-west. Relief looks flat with it at one's back, and dark against it.
constexpr std::array<double, compass_points> side_light{0.95, 0.8, 0.7, 0.8, 0.95, 0.95, 0.8, 0.6,
                                                        0.5,  0.4, 0.4, 0.4, 0.55, 0.75, 1,   1};

int turned(int point, int by) {
    return (point + compass_points + by) % compass_points;
}

template <class SightAt>
double worth_toward(int point, SightAt&& sight_at) {
    const double worth = worth_of_view(sight_at(turned(point, -1)), sight_at(point), sight_at(turned(point, 1)));
    return worth > 0 ? side_light[point] * worth : worth;
}

// A view is dull from inside the shadow of a mountain.
double gloom(const Survey& survey, SamplePos at) {
    constexpr int sun_point = 11;
    constexpr double sun_slope = 0.55;
    return 3 * ramp(sun_slope - 0.17, sun_slope, survey.look(at, sun_point, survey.standing_at(at)).horizon);
}

// The worth of the best screenful, and the compass point in its middle.
std::pair<double, int> best_view(const Survey& survey, SamplePos from) {
    std::array<Sight, compass_points> sights;
    for (int point = 0; point < compass_points; ++point)
        sights[point] = survey.look(from, point, survey.standing_at(from));
    std::pair<double, int> best{0, 0};
    for (int point = 0; point < compass_points; ++point)
        best = std::max(best, {worth_toward(point, [&](int each) { return sights[each]; }), point});
    return best;
}

int survey_level(const WorldShape& shape) {
    int level = 0;
    // A small world is surveyed more finely, so that there are still places to choose from.
    while (shape.cell_m(level + 1) <= survey_cell_m && level + 1 < shape.top_level()) ++level;
    return level;
}

// The middle of the world. If that is at sea, it is the nearest land that stands well clear of it.
GroundPos middle_of_land(const Source& source) {
    constexpr double clear_m = 20, samples_across = 256;
    const WorldShape& shape = source.shape();
    const GroundPos middle = shape.extent().centre();
    if (!shape.size || !source.sea_level_m()) return middle;
    int level = 0;
    while (level < max_level && shape.cell_m(level) * samples_across < std::max(shape.size->x_m, shape.size->z_m))
        ++level;
    const double cell_m = shape.cell_m(level);
    const Heights heights = source.heights(level, {0, 0, int(shape.size->x_m / cell_m), int(shape.size->z_m / cell_m)});
    std::optional<GroundPos> nearest;
    for_each_sample(heights.rect().grown(-1), [&](int x, int z) {
        const GroundPos place{x * cell_m, z * cell_m};
        if (shape.range.metres(heights(x, z)) < *source.sea_level_m() + clear_m) return;
        if (!nearest || distance_m(place, middle) < distance_m(*nearest, middle)) nearest = place;
    });
    return nearest.value_or(middle);
}

struct Viewpoint {
    double worth;
    GroundPos place;
    int point;
};

// The clearest spot close by, and how it falls short.
std::pair<GroundPos, double> find_footing(const Source& source, GroundPos place, int point, int reach) {
    // On a border, the ground underfoot would take twice the tiles to download.
    const auto near_border = [](int sample) { return ((sample + 6) & (tile_cells - 1)) <= 12; };
    const Survey underfoot(source, 0, place, underfoot_reach);
    const auto fault_at = [&](SamplePos at) {
        return 5 * underfoot.discomfort(at) + underfoot.clutter(at, point) +
               (near_border(at.x) || near_border(at.z) ? 0.25 : 0);
    };
    const SamplePos spot = underfoot.best(1, reach, [&](SamplePos at) { return -fault_at(at); })[0];
    return {underfoot.place(spot), fault_at(spot)};
}

// A site's view may be hidden by a bump or a copse too small for the region's survey. This finds the best spot in it,
// and what the view is really worth from there.
Viewpoint judge_site(const Source& source, int level, const Survey& region, SamplePos site) {
    const int heading = best_view(region, site).second, close_level = std::max(0, level - close_up_levels);
    const Survey close(source, close_level, region.place(site), close_up_reach);
    const auto worth_at = [&](SamplePos at) {
        return -5 * close.discomfort(at) - std::max(gloom(close, at), gloom(region, site)) +
               worth_toward(heading, [&](int point) {
                   const Sight near = close.look(at, point, close.standing_at(at));
                   return region.look(site, point,
                                      {.eye_m = near.eye_m,
                                       .horizon = near.horizon,
                                       .water = near.water,
                                       .wets_feet = near.wets_feet});
               });
    };
    const SamplePos spot = close.best(1, 1 << (level - close_level) >> 1, worth_at)[0];
    const auto [place, fault] = find_footing(source, close.place(spot), heading, level > 0 ? 4 : 1);
    return {worth_at(spot) - fault, place, heading};
}

}  // namespace

Spawn choose_spawn(const Source& source) {
    const WorldShape& shape = source.shape();
    const Area all = shape.extent();
    const int level = survey_level(shape);
    const Survey region(source, level, middle_of_land(source), survey_reach);
    // Well away from a finite world's walls.
    const double room_cells = std::min(all.east_m - all.west_m, all.south_m - all.north_m) / 4 / shape.cell_m(level);
    const std::vector<SamplePos> shortlisted =
        region.best(shortlist, int(std::min<double>(candidate_reach, room_cells)), [&](SamplePos at) {
            const double discomfort = region.discomfort(at);
            // A hillside may still have a level spot on it. Trying one sample in four is enough.
            const bool is_tried = discomfort < 0.15 && ((at.x | at.z) & 1) == 0;
            return is_tried ? best_view(region, at).first - gloom(region, at) - discomfort : -4 - discomfort;
        });
    std::vector<Viewpoint> sites(shortlisted.size());
    std::ranges::transform(shortlisted, sites.begin(),
                           [&](SamplePos at) { return judge_site(source, level, region, at); });
    const Viewpoint site = std::ranges::max(sites, {}, &Viewpoint::worth);
    return {inside_walls(shape, site.place), site.point * 360.0 / compass_points};
}

}  // namespace fellwalk
