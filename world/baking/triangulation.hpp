// A Delaunay triangulation of one tile, which grows a vertex at a time (Bowyer and Watson, 1981).
#pragma once

#include "world/baking/triangles.hpp"

namespace fellwalk {

class Triangulation {
public:
    struct Triangle {
        static constexpr int none = -1;

        Corners corners;
        Triple neighbours{none, none, none};  // Across the side from each corner to the next.
        bool is_replaced = false;
    };

    // The tile's four corners.
    Triangulation();

    // Every triangle that there has been, oldest first.
    const std::vector<Triangle>& triangles() const { return triangles_; }

    // A present triangle that holds the spot. It is quick for a spot near the last one inserted.
    int locate(Spot spot) const;

    // `spot` lies in the present triangle `holder`, and is no vertex yet.
    void insert(Spot spot, int holder);

private:
    struct Side {
        Spot from, to;
        int outside;
    };

    std::vector<Side> carve_hole(Spot spot, int holder);
    void join(int triangle, Spot from, int neighbour);

    std::vector<Triangle> triangles_;
};

}  // namespace fellwalk
