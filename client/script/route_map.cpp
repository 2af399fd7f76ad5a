#include "client/script/route_map.hpp"

#include "world/tiles/relief_map.hpp"

namespace fellwalk {
namespace {

constexpr int map_px = 512;
constexpr double least_reach_m = 150;

}  // namespace

RouteMap RouteRecorder::draw(const TilePyramid& tiles, const Outdoors& outdoors) const {
    std::optional<Area> bounds;
    for (const std::vector<GroundPos>& leg : legs_) {
        for (const auto [x, z] : leg) {
            const Area was = bounds.value_or(Area{x, z, x, z});
            bounds = {std::min(was.west_m, x), std::min(was.north_m, z), std::max(was.east_m, x),
                      std::max(was.south_m, z)};
        }
    }
    if (!bounds) return {};
    const double reach_m =
        std::max({least_reach_m, 0.7 * (bounds->east_m - bounds->west_m), 0.7 * (bounds->south_m - bounds->north_m)});
    const Area area = Area::around(bounds->centre(), reach_m);
    return {area, draw_relief(tiles, area, 2 * reach_m / map_px, outdoors), legs_};
}

}  // namespace fellwalk
