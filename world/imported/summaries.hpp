// The part of an import that has to see the whole raster: measuring the error of stopping at each coarse tile, and
// keeping the heights of the coarsest.
#pragma once

#include "world/imported/blocks.hpp"
#include "world/imported/imported_map.hpp"

namespace fellwalk {

// Reads the raster from `blocks`. Any thread may call `advance`, with the share of the work that it has just done.
void store_summaries(const ImportedMap& map, BlockCache& blocks, const BlockSink& sink,
                     const std::function<void(double)>& advance);

}  // namespace fellwalk
