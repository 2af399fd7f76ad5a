#include "renderer/prepare/patch_mesh.hpp"

#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include "world/base/maths.hpp"
#include "world/tiles/surface.hpp"

namespace fellwalk {
namespace {

constexpr double rungs_per_doubling = 8;
constexpr double exact_tolerance = 0.25;  // Below the least displacement, which is half a step.

// A vertex carries only a third of each of its triangles, so moving it by the mean gap falls a little short.
constexpr float overshoot = 1.4F;

struct Point {
    double x, z, height, coarse_height;
};

// How far inside the window's side the point lies.
double inset(const Point& point, const Area& window, int side) {
    return std::array{point.x - window.west_m, point.z - window.north_m, window.east_m - point.x,
                      window.south_m - point.z}[side];
}

// A triangle that four lines have cut.
struct Polygon {
    std::array<Point, 7> points;
    int count = 0;
};

// One step of Sutherland and Hodgman's clipping.
Polygon clip(const Polygon& polygon, const Area& window, int side) {
    Polygon kept;
    for (int i = 0; i < polygon.count; ++i) {
        const Point &from = polygon.points[i], &to = polygon.points[(i + 1) % polygon.count];
        const double from_inset = inset(from, window, side), to_inset = inset(to, window, side);
        if (from_inset >= 0) kept.points[kept.count++] = from;
        if (from_inset * to_inset >= 0) continue;
        const double t = from_inset / (from_inset - to_inset);
        kept.points[kept.count++] = {mix(from.x, to.x, t), mix(from.z, to.z, t), mix(from.height, to.height, t),
                                     mix(from.coarse_height, to.coarse_height, t)};
    }
    return kept;
}

Area bounds_of(const Point& a, const Point& b, const Point& c) {
    return {std::min({a.x, b.x, c.x}), std::min({a.z, b.z, c.z}), std::max({a.x, b.x, c.x}), std::max({a.z, b.z, c.z})};
}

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
        : heights_(heights),
          recipe_(recipe),
          index_at_({int(recipe.window.west_m), int(recipe.window.north_m), int(std::ceil(recipe.window.east_m)),
                     int(std::ceil(recipe.window.south_m))},
                    unused),
          fine_(heights, splits, index_at_.rect(), recipe.rung),
          coarse_(heights, splits, index_at_.rect(), recipe.rung + 1) {}

    PatchMesh build() {
        const auto corner = [&](int x, int z) { return Point{double(x), double(z), fine_(x, z), coarse_(x, z)}; };
        const Point nw = corner(0, 0), ne = corner(tile_cells, 0);
        const Point sw = corner(0, tile_cells), se = corner(tile_cells, tile_cells);
        // The tile's own diagonal changes nothing below it, so the cells' diagonals come out as the ground's do.
        split(se, nw, sw);
        split(nw, se, ne);
        // Skirts go last: by then the depth test rejects nearly all of their pixels.
        mesh_.indices.insert(mesh_.indices.end(), skirt_indices_.begin(), skirt_indices_.end());
        return std::move(mesh_);
    }

private:
    static constexpr uint16_t unused = 0xffff;

    // The long side runs from `a` to `b`, and the right angle is at `c`.
    void split(const Point& a, const Point& b, const Point& c) {
        const Area bounds = bounds_of(a, b, c);
        if (bounds.overlap(recipe_.window).empty()) return;
        const int x = int(a.x + b.x) / 2, z = int(a.z + b.z) / 2;
        const bool is_half_cell = std::abs(a.x - c.x) + std::abs(a.z - c.z) == 1;
        if (is_half_cell || !fine_.has_vertex(x, z)) return add_triangle(a, b, c, bounds);

        const double coarse_height = coarse_.has_vertex(x, z) ? coarse_(x, z) : (a.coarse_height + b.coarse_height) / 2;
        const Point middle{double(x), double(z), fine_(x, z), coarse_height};
        split(c, a, middle);
        split(b, c, middle);
    }

    void add_triangle(const Point& a, const Point& b, const Point& c, const Area& bounds) {
        const Area& window = recipe_.window;
        if (bounds.west_m > window.west_m && bounds.north_m > window.north_m && bounds.east_m < window.east_m &&
            bounds.south_m < window.south_m) {
            mesh_.indices.insert(mesh_.indices.end(), {index_of(a), index_of(b), index_of(c)});
            return;
        }
        Polygon polygon{{a, b, c}, 3};
        for (int side = 0; side < 4; ++side) polygon = clip(polygon, window, side);
        if (polygon.count < 3) return;
        std::array<uint16_t, 7> indices{};
        for (int i = 0; i < polygon.count; ++i) indices[i] = index_of(polygon.points[i]);
        for (int i = 0; i < polygon.count; ++i) {
            const int next = (i + 1) % polygon.count;
            if (i > 0 && next > 0) mesh_.indices.insert(mesh_.indices.end(), {indices[0], indices[i], indices[next]});
            for (int side = 0; side < 4; ++side) {
                const double off_side =
                    inset(polygon.points[i], window, side) + inset(polygon.points[next], window, side);
                if (off_side < 1e-9) add_skirt(indices[i], indices[next], 1U << side);
            }
        }
    }

    void add_skirt(uint16_t from, uint16_t to, Sides side) {
        if (((recipe_.skirted | recipe_.world_edges) & side) == 0) return;
        const auto foot_of = [&](uint16_t top) {
            PatchVertex foot = mesh_.vertices[top];
            foot.drop = (recipe_.world_edges & side) != 0 ? PatchVertex::to_floor : 1;
            mesh_.vertices.push_back(foot);
            return uint16_t(mesh_.vertices.size() - 1);
        };
        const uint16_t from_foot = foot_of(from), to_foot = foot_of(to);
        skirt_indices_.insert(skirt_indices_.end(), {from, from_foot, to, to, from_foot, to_foot});
    }

    uint16_t index_of(const Point& point) {
        const int x = int(point.x), z = int(point.z);
        const bool is_sample = x == point.x && z == point.z && index_at_.rect().contains(x, z);
        if (is_sample && index_at_(x, z) != unused) return index_at_(x, z);
        const auto index = uint16_t(mesh_.vertices.size());
        if (is_sample) index_at_(x, z) = index;
        const SampleRect& tile = heights_.rect();
        const float novelty = is_sample ? float(doubled_displacement(heights_, tile.west + x, tile.north + z)) / 2 : 0;
        const double base = heights_.values()[int(float(point.z)) * tile_samples + int(float(point.x))];
        mesh_.vertices.push_back({float(point.x), float(point.z), float(point.height - base),
                                  float(point.coarse_height - base), novelty, 0});
        return index;
    }

    const Heights& heights_;
    const MeshRecipe& recipe_;
    Grid<uint16_t> index_at_;
    FittedHeights fine_, coarse_;
    PatchMesh mesh_;
    std::vector<uint16_t> skirt_indices_;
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
