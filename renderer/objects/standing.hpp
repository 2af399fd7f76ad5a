// The objects that stand on a piece of land: real ones from level 0, and stand-ins from `cover` further off.
#pragma once

#include <vector>

#include "renderer/scenery.hpp"
#include "world/tiles/objects.hpp"
#include "world/tiles/tile_pyramid.hpp"

namespace fellwalk {

struct Standing {
    glm::vec3 foot;  // East and south of the origin that was asked for, and its height.
    const ModelShape* shape;
    Placement placement;
    float scale = 1;
    float luck = 0.5F;  // From 0 to 1, by its place.
    float crowd = 1;    // How many objects it stands for.

    glm::mat3 rotation() const;
    bool is_tilted() const { return placement.x_turn != 0 || placement.z_turn != 0; }
};

// The most that a natural object is enlarged.
constexpr float max_object_scale = 1.2F;

// In these cells of level 0, as far as their tiles are held.
std::vector<Standing> objects_in(const SampleRect& cells, GroundPos origin, const TilePyramid& tiles,
                                 const Scenery& scenery);

// On a lattice over these samples of the tile, as many as its cover says.
std::vector<Standing> stand_ins_on(const Tile& tile, const SampleRect& samples, GroundPos origin,
                                   const WorldShape& shape, const Scenery& scenery);

}  // namespace fellwalk
