// Makes a patch's mesh out of triangles of its tile: it cuts them to the patch's window, and hangs skirts on its sides.
#pragma once

#include "renderer/prepare/patch_mesh.hpp"

namespace fellwalk {

class PatchCutter {
public:
    // In cells from the tile's north-west corner, and in steps.
    struct Point {
        double x, z, height, coarse_height;
    };

    static Point between(const Point& from, const Point& to, double share);

    static Area bounds_of(const Point& a, const Point& b, const Point& c) {
        return {std::min({a.x, b.x, c.x}), std::min({a.z, b.z, c.z}), std::max({a.x, b.x, c.x}),
                std::max({a.z, b.z, c.z})};
    }

    // `heights` are those of the texture that the vertices will read.
    PatchCutter(const Heights& heights, const MeshRecipe& recipe);

    // Around the window, from the tile's north-west corner.
    const SampleRect& samples() const { return index_at_.rect(); }

    // Anticlockwise, seen from above.
    void add(const Point& a, const Point& b, const Point& c);

    PatchMesh finish();

private:
    void add_skirt(uint16_t from, uint16_t to, Sides side);
    uint16_t index_of(const Point& point);

    const Heights& heights_;
    const MeshRecipe& recipe_;
    Grid<uint16_t> index_at_;
    PatchMesh mesh_;
    std::vector<uint16_t> skirt_indices_;
};

}  // namespace fellwalk
