// Plants whose crown is a heap of rounded lobes, each on a branch of its own.
#pragma once

#include "tools/assets/models/foliage.hpp"
#include "tools/assets/models/plant.hpp"

namespace fellwalk::modelling {

struct Crown {
    float base_m, top_m, radius_m;
    float widest = 0.4F;  // How far up that is, from 0 to 1.
    int lobes;
    vec2 lobe_m;  // Its radius across, and upward.
};

struct Species {
    uint64_t seed;
    TrunkShape trunk;
    float first_fork_m;
    float fork_cosine;           // Of the angle at which a branch would like to leave its parent.
    float branch_girth = 0.03F;  // Radius for each metre of length.
    Crown crown;
    vec2 card_m;              // Half the length and width of the finest cards.
    float unruliness = 0.6F;  // How far cards stray from pointing downward.
    float lie_flat = 0.3F;    // How far cards face the sky, rather than out of their lobe.
    Tufts tufts;
    BarkPainter bark;
    float bark_repeat_m = 4;
    std::array<int, level_count> triangles{1'200, 350, 100};
    // By rank (trunk, bough, branch), and then by level.
    std::array<std::array<LimbDetail, level_count>, 3> wood{
        {{{{8, 6}, {5, 3}, {3, 2}}}, {{{4, 3}, {3, 1}}}, {{{3, 2}}}}};
};

Plant grow_crowned_tree(const Species& species);

}  // namespace fellwalk::modelling
