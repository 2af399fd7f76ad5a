// The outline of the land against the sky, all round one eye, by the tiles that are held.
#pragma once

#include "world/tiles/tile_pyramid.hpp"

namespace fellwalk {

// Rises with the angle, from 0 to 1 over a full turn, and needs no arctangent.
inline float pseudo_bearing(float x, float z) {
    const float quarter = z / (std::abs(x) + std::abs(z));
    return (x < 0 ? 3 - quarter : 1 + quarter) / 4;
}

class Skyline {
public:
    Skyline(const WorldShape& shape, WorldPos eye, double view_distance_m);

    void add(const Tile& tile, int quadrant);

    // Whether the finer land that the quadrant stands for could move the outline by more than this angle.
    bool could_be_moved_by(const Tile& tile, int quadrant, double radians) const;

private:
    static constexpr int bearing_count = 512;

    template <class Visit>
    void for_each_sight(const Tile& tile, const SampleRect& samples, int stride, Visit&& visit) const;

    const WorldShape& shape_;
    WorldPos eye_;
    double view_distance_m_;
    std::array<float, bearing_count> tangents_{};
};

}  // namespace fellwalk
