// From the source's own grid to the world's. Each height depends on its place alone, so all levels agree.
#pragma once

#include "world/imported/blocks.hpp"
#include "world/imported/imported_map.hpp"

namespace fellwalk {

// A surface through every sample of the source, with detail if the world is finer. Beyond the map, its edge repeats.
Heights resample_heights(const ImportedMap& map, BlockCache& blocks, int level, const SampleRect& rect);

// The user's splat map, stretched over the whole world.
Splat resample_weights(const ImportedMap& map, BlockCache& blocks, int level, const SampleRect& rect);

// The size of the splat map at a level of its own. The last level is the first that fits one block.
SampleRect weights_size(const ImportedMap& map, int level);
int last_weights_level(const ImportedMap& map);

}  // namespace fellwalk
