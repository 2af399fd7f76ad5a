#include "world/tiles/ray_cast.hpp"

namespace fellwalk {
namespace {

constexpr double steepest_expected_slope = 4;
constexpr int bisections = 20;

}  // namespace

std::optional<double> cast_ray(const TilePyramid& tiles, const Ray& ray, double max_distance_m) {
    const auto clearance_m = [&](double distance_m) {
        const WorldPos point = ray.at(distance_m);
        const bool inside = tiles.shape().extent().contains(point.ground());
        const std::optional<Ground> ground = inside ? tiles.best_ground_at(point.ground()) : std::nullopt;
        return ground ? point.y_m - ground->height_m : distance_m / 8 + 1;
    };
    for (double clear_m = 0, distance_m = 0; distance_m <= max_distance_m;) {
        const double gap_m = clearance_m(distance_m);
        if (gap_m > 0) {
            clear_m = distance_m;
            distance_m += std::max({gap_m / steepest_expected_slope, distance_m / 1000, 0.02});
            continue;
        }
        for (int step = 0; step < bisections; ++step) {
            const double middle_m = (clear_m + distance_m) / 2;
            (clearance_m(middle_m) > 0 ? clear_m : distance_m) = middle_m;
        }
        return distance_m;
    }
    return std::nullopt;
}

}  // namespace fellwalk
