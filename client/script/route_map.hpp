// Follows a fly-through over the ground, for the map in its report.
#pragma once

#include "client/script/report.hpp"
#include "world/outdoors/outdoors.hpp"

namespace fellwalk {

class RouteRecorder {
public:
    void add(GroundPos place) { legs_.back().push_back(place); }
    void lift_pen() { legs_.emplace_back(); }

    // Over a shaded relief of the land, as far as `tiles` holds it.
    RouteMap draw(const TilePyramid& tiles, const Outdoors& outdoors) const;

private:
    std::vector<std::vector<GroundPos>> legs_{1};
};

}  // namespace fellwalk
