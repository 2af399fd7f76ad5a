// Triangles whose corners are samples of one tile. All of it is exact, so every machine finds the same answers.
#pragma once

#include "world/tiles/tile.hpp"

namespace fellwalk {

// In cells from the tile's north-west corner.
struct Spot {
    int x = 0, z = 0;

    bool operator==(const Spot&) const = default;
};

using Corners = std::array<Spot, 3>;

// Positive if the corners run anticlockwise, seen from above.
constexpr int doubled_area(Spot a, Spot b, Spot c) {
    return (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
}

// Whether the line between two spots runs along a side of the tile.
constexpr bool is_on_border(Spot a, Spot b) {
    return (a.x == b.x && a.x % tile_cells == 0) || (a.z == b.z && a.z % tile_cells == 0);
}

// A value for each corner.
using Triple = std::array<int, 3>;

// The weights of a triangle's corners at a spot. They add up to its doubled area, and none is negative inside it.
constexpr Triple weights_at(Spot spot, const Corners& corners) {
    const auto& [a, b, c] = corners;
    return {doubled_area(spot, b, c), doubled_area(a, spot, c), doubled_area(a, b, spot)};
}

// The largest triangle at the greatest height still fits in an int.
constexpr int weighted_sum(const Triple& weights, const Triple& heights) {
    return weights[0] * heights[0] + weights[1] * heights[1] + weights[2] * heights[2];
}

// Calls visit(spot, weights) for each sample in an anticlockwise triangle or on its sides. A sliver costs only its
// rows.
template <class Visit>
void for_each_spot(const Corners& corners, Visit&& visit) {
    const auto& [a, b, c] = corners;
    const Triple eastward{c.z - b.z, a.z - c.z, b.z - a.z};
    for (int z = std::min({a.z, b.z, c.z}); z <= std::max({a.z, b.z, c.z}); ++z) {
        const Triple first = weights_at({0, z}, corners);
        int west = 0, east = tile_cells;
        for (int corner = 0; corner < 3; ++corner) {
            const int gain = eastward[corner];
            if (gain > 0) west = std::max(west, (gain - 1 - first[corner]) / gain);
            if (gain < 0) east = std::min(east, first[corner] / -gain);
        }
        for (int x = west; x <= east; ++x)
            visit(Spot{x, z},
                  Triple{first[0] + x * eastward[0], first[1] + x * eastward[1], first[2] + x * eastward[2]});
    }
}

}  // namespace fellwalk
