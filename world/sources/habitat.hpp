// What lies and grows on the ground, by its height, slope, moisture and shelter. Painting and planting both follow
// this.
#pragma once

#include "world/tiles/tile.hpp"
#include "world/world_shape.hpp"

namespace fellwalk {

constexpr float no_water_m = -1e7F;

struct Climate {
    uint64_t seed = 0;
    float snow_line_m = 2'700;
    float bare_belt_m = 650;  // From the tree line up to the snow line.
    float moisture = 0.6F;    // From 0 in a desert to 1.
    bool has_sea = false;     // At 0 m.
};

// Bare land, with a margin of one sample all round. A source leaves empty what it does not know.
struct Terrain {
    int level = 0;
    Heights heights;
    Grid<float> water_m;   // The surface of any river or lake close by, even under the ground; or `no_water_m`.
    Grid<float> moisture;  // Added to the climate's.
    Grid<float> chill_m;   // How much lower the snow line lies.
    Grid<float> hollows;   // From -1 on ribs to 1 in gullies and at the foot of cliffs.
};

// One value for each sample inside the margin.
struct Habitat {
    Grid<float> altitude;  // -1 at the tree line and 0 at the snow line.
    Grid<float> moisture;
    Grid<float> freeboard_m;  // Above the water close by.
    Grid<float> stands;       // Noise that groups trees of one kind.

    // From 0 to 1: how much of the ground each covers. Each lies on those after it, and all on grass.
    Grid<float> snow, rock, scree, sand, earth, forest, heath;
};

Habitat habitat_of(const Terrain& terrain, const WorldShape& shape, const Climate& climate);

}  // namespace fellwalk
