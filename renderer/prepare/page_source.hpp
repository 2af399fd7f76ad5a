// The samples that a page is blended from, gathered across tile borders so that no seam shows.
#pragma once

#include "renderer/prepare/gather.hpp"
#include "renderer/select/patch.hpp"

namespace fellwalk {

// Up to four of the materials that the page holds, each with its weight in one channel.
struct WeightPass {
    std::vector<int> materials;
    Splat weights;
};

// The grids are indexed at the level of the patch's tile.
struct PageSource {
    Heights heights;
    Grid<Rgba> normals;              // From central differences, as n / 2 + 1 / 2.
    std::vector<WeightPass> passes;  // The weights sum to 255 over all of them.
};

// The patch's tile must be held. Where a neighbour is not, the tile's own slope carries on.
PageSource gather_page_source(TileKey patch, const TilePyramid& tiles);

// Changes whenever the page's source does.
SamplesVersion page_version(TileKey patch, const TilePyramid& tiles);

}  // namespace fellwalk
