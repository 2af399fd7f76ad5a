#include "world/sources/spawn.hpp"

#include "world/base/maths.hpp"
#include "world/walk.hpp"

namespace fellwalk {
namespace {

constexpr double survey_cell_m = 64;
constexpr int survey_reach = 160, candidate_reach = 64;  // In the survey's cells.
constexpr size_t shortlist = 48;
constexpr int close_up_levels = 4, close_up_reach = 72;
constexpr double gentle_slope = 0.2;
constexpr double looming_slope = 0.3;  // Land that rises more steeply than this is a wall, and not a view.

struct Sample {
    int x, z;
};

// A compass of sixteen points, clockwise from north. Lattice directions need no trigonometry.
constexpr int compass_points = 16;
constexpr std::array<Sample, compass_points> compass{{{0, -2},
                                                      {1, -2},
                                                      {2, -2},
                                                      {2, -1},
                                                      {2, 0},
                                                      {2, 1},
                                                      {2, 2},
                                                      {1, 2},
                                                      {0, 2},
                                                      {-1, 2},
                                                      {-2, 2},
                                                      {-2, 1},
                                                      {-2, 0},
                                                      {-2, -1},
                                                      {-2, -2},
                                                      {-1, -2}}};

// The sun stands in the south-west. Relief looks flat with it at one's back, and dark against it.
constexpr std::array<double, compass_points> side_light{0.7, 0.4, 0.3, 0.4, 0.7, 1,   1, 0.7,
                                                        0.5, 0.3, 0.3, 0.3, 0.5, 0.7, 1, 1};

// What one line of sight has met so far.
struct Sight {
    double eye_m;
    double horizon = -gentle_slope;
    double far_land = 0;  // How much of the view is filled by land, the further the better.

    double worth() const { return far_land - 3 * std::max(0.0, horizon - looming_slope); }
};

// The sum over the three compass points that fill a screen.
template <class ValueAt>
double over_screen(int middle, ValueAt&& value_at) {
    return value_at((middle + compass_points - 1) % compass_points) + value_at(middle) +
           value_at((middle + 1) % compass_points);
}

// The land around a place, at one level.
class Survey {
public:
    Survey(const Source& source, int level, GroundPos centre, int reach)
        : shape_(source.shape()), cell_m_(shape_.cell_m(level)) {
        const auto index = [&](double m) { return int(std::floor(m / cell_m_)); };
        const Area all = shape_.extent();
        middle_ = {index(centre.x_m), index(centre.z_m), index(centre.x_m), index(centre.z_m)};
        heights_ = source.heights(level, middle_.grown(reach).overlap({index(all.west_m), index(all.north_m),
                                                                       index(all.east_m), index(all.south_m)}));
    }

    // The `count` samples within `reach` of the middle with the highest score. Among equals, the nearest.
    template <class Score>
    std::vector<Sample> best(size_t count, int reach, Score&& score) const {
        std::vector<std::pair<double, Sample>> scored{{-1e9, {middle_.west, middle_.north}}};
        for_each_sample(middle_.grown(reach).overlap(heights_.rect().grown(-1)), [&](int x, int z) {
            scored.emplace_back(score(Sample{x, z}) - 1e-6 * (std::abs(x - middle_.west) + std::abs(z - middle_.north)),
                                Sample{x, z});
        });
        std::ranges::stable_sort(scored, std::greater{}, &std::pair<double, Sample>::first);
        std::vector<Sample> samples;
        for (const auto& [value, sample] : std::span(scored).first(std::min(count, scored.size())))
            samples.push_back(sample);
        return samples;
    }

    GroundPos place(Sample sample) const { return {sample.x * cell_m_, sample.z * cell_m_}; }
    Sight standing_at(Sample at) const { return {height_m(at.x, at.z) + eye_height_m}; }

    // Zero on dry, gentle ground.
    double discomfort(Sample at) const {
        double rise_m = 0;
        for_each_sample({at.x - 1, at.z - 1, at.x + 1, at.z + 1}, [&](int x, int z) {
            rise_m = std::max(rise_m, std::abs(height_m(x, z) - height_m(at.x, at.z)));
        });
        return std::max(0.0, rise_m / cell_m_ - gentle_slope) + (height_m(at.x, at.z) > 0 ? 0 : 1);
    }

    // Carries the sight on to the edge of the survey.
    Sight look(Sample from, int point, Sight sight) const {
        const auto [east, south] = compass[point];
        const double stride_m = cell_m_ * std::sqrt(east * east + south * south);
        for (int stride = 1; heights_.rect().contains(from.x + east * stride, from.z + south * stride); ++stride) {
            const double elevation =
                (height_m(from.x + east * stride, from.z + south * stride) - sight.eye_m) / (stride * stride_m);
            sight.far_land += std::max(0.0, elevation - sight.horizon) * ramp(2.0, 30.0, double(stride));
            sight.horizon = std::max(sight.horizon, elevation);
        }
        return sight;
    }

    // The worth of the best screenful, and the compass point in its middle.
    std::pair<double, int> best_view(Sample from) const {
        std::array<double, compass_points> worth{};
        for (int point = 0; point < compass_points; ++point)
            worth[point] = look(from, point, standing_at(from)).worth();
        std::pair<double, int> best{0, 0};
        for (int point = 0; point < compass_points; ++point) {
            best =
                std::max(best, {side_light[point] * over_screen(point, [&](int each) { return worth[each]; }), point});
        }
        return best;
    }

private:
    double height_m(int x, int z) const { return shape_.range.metres(heights_.clamped(x, z)); }

    const WorldShape& shape_;
    double cell_m_;
    SampleRect middle_;
    Heights heights_;
};

int survey_level(const WorldShape& shape) {
    int level = 0;
    // A small world is surveyed more finely, so that there are still places to choose from.
    while (shape.cell_m(level + 1) <= survey_cell_m && level + 1 < shape.top_level()) ++level;
    return level;
}

// A site's view may be hidden by a bump too small for the region's survey. This finds the most open spot in it, and
// what the view is really worth from there.
std::pair<double, Spawn> judge_site(const Source& source, int level, const Survey& region, Sample site) {
    const int heading = region.best_view(site).second, close_level = std::max(0, level - close_up_levels);
    const Survey close(source, close_level, region.place(site), close_up_reach);
    const auto near_horizon = [&](Sample at, int point) {
        return close.look(at, point, close.standing_at(at)).horizon;
    };
    const Sample spot = close.best(1, 1 << (level - close_level) >> 1, [&](Sample at) {
        return -5 * close.discomfort(at) - over_screen(heading, [&](int point) { return near_horizon(at, point); });
    })[0];
    const double worth = over_screen(heading, [&](int point) {
        return region.look(site, point, {close.standing_at(spot).eye_m, near_horizon(spot, point)}).worth();
    });
    return {side_light[heading] * worth - 5 * close.discomfort(spot),
            {close.place(spot), heading * 360.0 / compass_points}};
}

}  // namespace

Spawn choose_spawn(const Source& source) {
    const WorldShape& shape = source.shape();
    const Area all = shape.extent();
    const int level = survey_level(shape);
    const Survey region(source, level, all.centre(), survey_reach);
    // Well away from a finite world's walls.
    const double room_cells = std::min(all.east_m - all.west_m, all.south_m - all.north_m) / 4 / shape.cell_m(level);
    const std::vector<Sample> sites =
        region.best(shortlist, int(std::min<double>(candidate_reach, room_cells)), [&](Sample at) {
            const double discomfort = region.discomfort(at);
            return discomfort > 0 ? -discomfort : region.best_view(at).first;
        });
    std::vector<std::pair<double, Spawn>> judged;
    std::ranges::transform(sites, std::back_inserter(judged),
                           [&](Sample site) { return judge_site(source, level, region, site); });
    Spawn spawn = std::ranges::max(judged, {}, &std::pair<double, Spawn>::first).second;

    // On a border, the ground underfoot would take twice the tiles to download.
    const auto near_border = [](int sample) { return ((sample + 3) & (tile_cells - 1)) <= 6; };
    const int reach = level > 0 ? 4 : 0;
    const Survey underfoot(source, 0, spawn.place, reach + 1);
    const Sample spot = underfoot.best(1, reach, [&](Sample at) {
        return -underfoot.discomfort(at) - (near_border(at.x) || near_border(at.z) ? 0.05 : 0);
    })[0];
    spawn.place = inside_walls(shape, underfoot.place(spot));
    return spawn;
}

}  // namespace fellwalk
