// The samples of one level that are wanted from one landmass.
#pragma once

#include "world/sources/highlands/landmass.hpp"

namespace fellwalk {

struct Window {
    std::shared_ptr<const Landmass> land;
    LandmassKey key;
    int level = 0;
    SampleRect rect;  // Indexed across the whole world.

    // From the landmass's corner. They are whole numbers, so a place is the same at every level.
    float x_m(int x) const { return float((x << level) - key.west_m()); }
    float z_m(int z) const { return float((z << level) - key.north_m()); }

    Area area(float margin_m) const {
        return {x_m(rect.west) - margin_m, z_m(rect.north) - margin_m, x_m(rect.east) + margin_m,
                z_m(rect.south) + margin_m};
    }

    // Those of its samples that lie in a part of the landmass.
    SampleRect samples_in(float west_m, float north_m, float east_m, float south_m) const {
        const int short_of_cell = (1 << level) - 1;
        return rect.overlap({(int(west_m) + key.west_m() + short_of_cell) >> level,
                             (int(north_m) + key.north_m() + short_of_cell) >> level,
                             (int(east_m) + key.west_m()) >> level, (int(south_m) + key.north_m()) >> level});
    }
};

}  // namespace fellwalk
