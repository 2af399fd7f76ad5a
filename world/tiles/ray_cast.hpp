// Where a line of sight meets the land, by the finest tiles held.
#pragma once

#include "world/tiles/tile_pyramid.hpp"

namespace fellwalk {

struct Ray {
    WorldPos from;
    WorldPos direction;  // Of length 1.

    WorldPos at(double distance_m) const {
        return {from.x_m + direction.x_m * distance_m, from.y_m + direction.y_m * distance_m,
                from.z_m + direction.z_m * distance_m};
    }
};

// The distance along the ray. It may pass through a crest that is thinner than about a thousandth of that.
std::optional<double> cast_ray(const TilePyramid& tiles, const Ray& ray, double max_distance_m);

}  // namespace fellwalk
