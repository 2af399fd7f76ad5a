#include "renderer/prepare/patch_mesh.hpp"

#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include "renderer/prepare/patch_cutter.hpp"

namespace fellwalk {
namespace {

constexpr double rungs_per_doubling = 8;
constexpr double exact_tolerance = 0.25;  // Below the least displacement, which is half a step.

// A vertex carries only a third of each of its triangles, so moving it by the mean gap falls a little short.
constexpr float overshoot = 1.4F;

using Point = PatchCutter::Point;

// The vertex heights of one rung's mesh. A mesh that passes through the samples cuts off every crest and bridges
// every hollow. Moving each vertex by the mean gap over its triangles brings it near the least-squares fit.
class FittedHeights {
public:
    FittedHeights(const Heights& heights, const Splits& splits, const SampleRect& wanted, int rung)
        : heights_(heights), splits_(splits), threshold_(float(tolerance_of(rung))), sums_(wanted) {
        visit({tile_cells, tile_cells}, {0, 0}, {0, tile_cells}, 1);
        visit({0, 0}, {tile_cells, tile_cells}, {tile_cells, 0}, 1);
    }

    bool has_vertex(int x, int z) const { return splits_(x, z).error > threshold_; }

    double operator()(int x, int z) const {
        const Sum sum = sums_.rect().contains(x, z) ? sums_(x, z) : Sum{};

        return float(heights_.values()[z * tile_samples + x]) + (sum.area > 0 ? overshoot * sum.volume / sum.area : 0);
    }

private:
    struct Sum {
        float volume = 0, area = 0;
    };

    void visit(glm::ivec2 a, glm::ivec2 b, glm::ivec2 c, float area) {
        const glm::ivec2 low = glm::min(glm::min(a, b), c), high = glm::max(glm::max(a, b), c), middle = (a + b) / 2;
        if (sums_.rect().overlap({low.x, low.y, high.x, high.y}).empty()) return;
        const bool is_half_cell = area * tile_cells * tile_cells <= 1;
        if (!is_half_cell && has_vertex(middle.x, middle.y)) {
            visit(c, a, middle, area / 2);
            visit(b, c, middle, area / 2);
            return;
        }
        const float volume = is_half_cell ? 0 : area * splits_(middle.x, middle.y).mean_gap;
        for (const glm::ivec2 corner : {a, b, c}) {
            if (!sums_.rect().contains(corner.x, corner.y)) continue;
            Sum& sum = sums_(corner.x, corner.y);
            sum = {sum.volume + volume, sum.area + area};
        }
    }

    const Heights& heights_;
    const Splits& splits_;
    float threshold_;
    Grid<Sum> sums_;
};

class MeshBuilder {
public:
    MeshBuilder(const Heights& heights, const Splits& splits, const MeshRecipe& recipe)
        : window_(recipe.window),
          cutter_(heights, recipe),
          fine_(heights, splits, cutter_.samples(), recipe.rung),
          coarse_(heights, splits, cutter_.samples(), recipe.rung + 1) {}

    PatchMesh build() {
        const auto corner = [&](int x, int z) { return Point{double(x), double(z), fine_(x, z), coarse_(x, z)}; };
        const Point nw = corner(0, 0), ne = corner(tile_cells, 0);
        const Point sw = corner(0, tile_cells), se = corner(tile_cells, tile_cells);
        // The tile's own diagonal changes nothing below it, so the cells' diagonals come out as the ground's do.
        split(se, nw, sw);
        split(nw, se, ne);
        return cutter_.finish();
    }

private:
    // The long side runs from `a` to `b`, and the right angle is at `c`.
    void split(const Point& a, const Point& b, const Point& c) {
        if (PatchCutter::bounds_of(a, b, c).overlap(window_).empty()) return;
        const int x = int(a.x + b.x) / 2, z = int(a.z + b.z) / 2;
        const bool is_half_cell = std::abs(a.x - c.x) + std::abs(a.z - c.z) == 1;
        if (is_half_cell || !fine_.has_vertex(x, z)) return cutter_.add(a, b, c);

        const double coarse_height = coarse_.has_vertex(x, z) ? coarse_(x, z) : (a.coarse_height + b.coarse_height) / 2;
        const Point middle{double(x), double(z), fine_(x, z), coarse_height};
        split(c, a, middle);
        split(b, c, middle);
    }

    Area window_;
    PatchCutter cutter_;
    FittedHeights fine_, coarse_;
};

}  // namespace

float rung_for(double tolerance) {
    return float(rungs_per_doubling * std::log2(std::max(1.0, tolerance / exact_tolerance)));
}

double tolerance_of(int rung) {
    return exact_tolerance * std::exp2(rung / rungs_per_doubling);
}

PatchMesh build_patch_mesh(const Heights& heights, const Splits& splits, const MeshRecipe& recipe) {
    return MeshBuilder(heights, splits, recipe).build();
}

}  // namespace fellwalk
