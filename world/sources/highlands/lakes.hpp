// Lakes, in basins such as glaciers leave, and the way that water then takes to the sea.
#pragma once

#include "world/sources/highlands/drainage.hpp"
#include "world/sources/highlands/fields.hpp"
#include "world/sources/highlands/highlands.hpp"

namespace fellwalk {

struct Lakes {
    Field surfaces_m;  // At nodes that lie in a lake, and 0 elsewhere.
    Field levels_m;    // Of the water that runs through each node. It never rises downstream, and is 0 in the sea.
    Field depths_m;    // Of lakes and the sea.
    Drainage drainage;
};

// Scoops basins out of the heights, and silts up the hollows that are too small for a lake.
Lakes make_lakes(Field& heights_m, const Field& floors, const HighlandsSettings& settings, uint32_t seed);

}  // namespace fellwalk
