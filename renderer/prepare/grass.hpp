// The blades of grass on a patch. Each square of ground has its own numbered blades, whatever patch it falls in, and
// each blade shows out to its own distance: so the grass thins out smoothly, and stays put as patches split.
#pragma once

#include <vector>

#include "renderer/scenery.hpp"
#include "renderer/select/patch.hpp"

namespace fellwalk {

struct BladeVertex {
    glm::vec3 root;    // From the north-west corner of the patch, and its height.
    glm::vec3 offset;  // From the root, at full growth.
    float reach;       // How far off it shows, as a share of the grass's distance.
    float luck;
};

// How many blades of each square show at this share of the grass's distance. It is a power of two.
int blades_per_square(double share_of_distance);

// Three vertices a blade, in order of number.
std::vector<BladeVertex> grow_grass(TileKey patch, int per_square, const TilePyramid& tiles, const Scenery& scenery);

}  // namespace fellwalk
