// Works out `cover`: at level 1 from the objects, and at each level above from the cover below. Where trees stand,
// only they count, since bushes and stones cannot be seen among them from afar.
#pragma once

#include "world/outdoors/outdoors.hpp"

namespace fellwalk {

// A sample of level 1 counts the objects this many cells each way. Fewer would give speckle, and no density.
constexpr int cover_reach_cells = 8;

// The samples, one level up, whose cover depends on these cells of level 0 or samples of a higher `level`.
SampleRect cover_affected_by(int level, const SampleRect& rect);

// The cells or samples, one level down, that these samples of `level` depend on.
SampleRect cover_sources(int level, const SampleRect& samples);

// `below` holds the objects or the cover over cover_sources(level, samples).
Grid<Rgba> summarise_cover(int level, const SampleRect& samples, const Grid<Rgba>& below, const Outdoors& outdoors);

}  // namespace fellwalk
