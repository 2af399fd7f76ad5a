// What a page needs beyond its materials: shadows, water and distant forest.
#pragma once

#include "renderer/objects/object_shadows.hpp"
#include "renderer/prepare/gather.hpp"
#include "renderer/select/patch.hpp"

namespace fellwalk {

struct PageLight {
    // These have a texel on each sample of the page's source.
    Grid<glm::vec4>
        land;      // Height above `base_m`, depth of water, and the shares of the sun and the sky that reach it.
    Image canopy;  // The colour of the forest, times the share of the ground that it hides, which is in A.
    Image flow;    // As in WaterSource.

    Grid<float> dappling;  // The share of the sun that objects let through, over the page's own area. Perhaps empty.
    double base_m = 0;
    bool is_wet = false;
};

// `heights` are those of the page's source.
PageLight light_page(TileKey patch, const Heights& heights, const TilePyramid& tiles, const Scenery& scenery,
                     Silhouettes& silhouettes);

// Of the land and the objects that can shade the page.
SamplesVersion page_light_version(TileKey patch, const TilePyramid& tiles, const Scenery& scenery, glm::vec3 to_light);

}  // namespace fellwalk
