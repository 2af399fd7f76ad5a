// One landmass and the sea around it, as erosion left it. It never changes, so any thread may share it.
#pragma once

#include "world/sources/highlands/highlands.hpp"
#include "world/sources/highlands/rivers.hpp"

namespace fellwalk {

// Landmass 0,0 has the origin in its middle.
struct LandmassKey {
    int x = 0, z = 0;

    int west_m() const { return x * landmass_m - landmass_m / 2; }
    int north_m() const { return z * landmass_m - landmass_m / 2; }
    bool operator==(const LandmassKey&) const = default;
};

struct Landmass {
    uint32_t seed = 0;
    Field heights_m;
    Field lakes_m;    // The surface at nodes that lie in a lake, and 0 elsewhere.
    Field steepness;  // Of the hillsides round about. It fades out on valley floors.
    Field crests;     // From -1 in valleys to 1 on ridges.
    Field moisture;   // More than the climate's, or less.
    Rivers rivers;
};

// The whole process shares the few last used. One that several threads ask for at once is eroded once.
std::shared_ptr<const Landmass> find_landmass(const HighlandsSettings& settings, LandmassKey key);

}  // namespace fellwalk
