#include "world/sources/spawn.hpp"

#include "world/base/maths.hpp"
#include "world/walk.hpp"

namespace fellwalk {
namespace {

constexpr double survey_cell_m = 64;
constexpr int survey_reach = 160, candidate_reach = 64;  // In the survey's cells.
constexpr double gentle_slope = 0.2;

// A compass of sixteen points, clockwise from north. Lattice directions need no trigonometry.
constexpr std::array<std::array<int, 2>, 16> compass{{{0, -2}, {1, -2}, {2, -2}, {2, -1}, {2, 0}, {2, 1}, {2, 2}, {1, 2},
                                                      {0, 2}, {-1, 2}, {-2, 2}, {-2, 1}, {-2, 0}, {-2, -1}, {-2, -2}, {-1, -2}}};

class Survey {
public:
    Survey(const Source& source, int level, GroundPos centre, int reach)
        : shape_(source.shape()), cell_m_(shape_.cell_m(level)) {
        const auto index = [&](double m) { return int(std::floor(m / cell_m_)); };
        const Area all = shape_.extent();
        const SampleRect middle{index(centre.x_m), index(centre.z_m), index(centre.x_m), index(centre.z_m)};
        heights_ = source.heights(level, middle.grown(reach).overlap({index(all.west_m), index(all.north_m),
                                                                      index(all.east_m), index(all.south_m)}));
        middle_ = middle;
    }

    // The sample within `reach` of the middle with the highest score(x, z).
    template <class Score>
    std::array<int, 2> best(int reach, Score&& score) const {
        std::array<int, 2> best{middle_.west, middle_.north};
        double best_score = -std::numeric_limits<double>::infinity();
        for_each_sample(middle_.grown(reach).overlap(heights_.rect().grown(-1)), [&](int x, int z) {
            // Among equals, the nearest to the middle.
            const double value = score(x, z) - 1e-6 * (std::abs(x - middle_.west) + std::abs(z - middle_.north));
            if (value > best_score) std::tie(best, best_score) = std::pair(std::array{x, z}, value);
        });
        return best;
    }

    GroundPos place(std::array<int, 2> sample) const { return {sample[0] * cell_m_, sample[1] * cell_m_}; }

    // Zero on dry, gentle ground.
    double discomfort(int x, int z) const {
        double rise_m = 0;
        for_each_sample({x - 1, z - 1, x + 1, z + 1}, [&](int near_x, int near_z) {
            rise_m = std::max(rise_m, std::abs(height_m(near_x, near_z) - height_m(x, z)));
        });
        return std::max(0.0, rise_m / cell_m_ - gentle_slope) + (height_m(x, z) > 0 ? 0 : 1);
    }

    // How much of the view that way is filled by land, the further the better.
    double view(int x, int z, int point) const {
        const auto [east, south] = compass[point % compass.size()];
        const double stride_m = cell_m_ * std::sqrt(east * east + south * south);
        const double eye_m = height_m(x, z) + eye_height_m;
        double horizon = -gentle_slope, score = 0;
        for (int stride = 1; heights_.rect().contains(x + east * stride, z + south * stride); ++stride) {
            const double elevation = (height_m(x + east * stride, z + south * stride) - eye_m) / (stride * stride_m);
            score += std::max(0.0, elevation - horizon) * ramp(2.0, 20.0, double(stride));
            horizon = std::max(horizon, elevation);
        }
        return score;
    }

    // The score of the best screenful, and the compass point in its middle.
    std::pair<double, int> best_view(int x, int z) const {
        std::array<double, compass.size()> views{};
        for (size_t point = 0; point < compass.size(); ++point) views[point] = view(x, z, int(point));
        std::pair<double, int> best{0, 0};
        for (size_t point = 0; point < compass.size(); ++point) {
            const double beside = views[(point + 1) % views.size()] + views[(point + views.size() - 1) % views.size()];
            best = std::max(best, {views[point] + beside, int(point)});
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

}  // namespace

Spawn choose_spawn(const Source& source) {
    const WorldShape& shape = source.shape();
    const int level = survey_level(shape);
    const Survey region(source, level, shape.extent().centre(), survey_reach);
    const std::array<int, 2> site = region.best(candidate_reach, [&](int x, int z) {
        const double discomfort = region.discomfort(x, z);
        return discomfort > 0 ? -discomfort : region.best_view(x, z).first;
    });

    const int reach = std::min(1 << level, 24);
    const Survey spot(source, 0, region.place(site), reach + 1);
    const GroundPos place = spot.place(spot.best(reach, [&](int x, int z) { return -spot.discomfort(x, z); }));
    return {inside_walls(shape, place), region.best_view(site[0], site[1]).second * 360.0 / compass.size()};
}

}  // namespace fellwalk
