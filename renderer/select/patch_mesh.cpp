#include "renderer/select/patch_mesh.hpp"

#include "renderer/select/patch.hpp"
#include "world/base/maths.hpp"
#include "world/world_shape.hpp"

namespace fellwalk {
namespace {

constexpr double rungs_per_doubling = 4;
constexpr double exact_tolerance_steps = 0.25;  // Below the least displacement, which is half a step.
constexpr SampleRect tile_rect = SampleRect::of_size(tile_samples, tile_samples);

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

class MeshBuilder {
public:
    MeshBuilder(const Heights& heights, const SplitErrors& errors, const MeshRecipe& recipe)
        : heights_(heights),
          errors_(errors),
          recipe_(recipe),
          threshold_(2 * tolerance_steps_of(recipe.rung)),
          coarse_threshold_(2 * tolerance_steps_of(recipe.rung + 1)),
          index_at_({int(recipe.window.west_m), int(recipe.window.north_m), int(recipe.window.east_m),
                     int(recipe.window.south_m)}, unused) {}

    PatchMesh build() {
        const auto corner = [&](int x, int z) { return Point{double(x), double(z), height_at(x, z), height_at(x, z)}; };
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

    double height_at(int x, int z) const { return heights_.values()[z * tile_samples + x]; }

    // The long side runs from `a` to `b`, and the right angle is at `c`.
    void split(const Point& a, const Point& b, const Point& c) {
        const Area bounds{std::min({a.x, b.x, c.x}), std::min({a.z, b.z, c.z}), std::max({a.x, b.x, c.x}),
                          std::max({a.z, b.z, c.z})};
        if (bounds.overlap(recipe_.window).empty()) return;
        const int x = int(a.x + b.x) / 2, z = int(a.z + b.z) / 2;
        const bool is_half_cell = std::abs(a.x - c.x) + std::abs(a.z - c.z) == 1;
        if (is_half_cell || errors_(x, z) <= threshold_) return add_triangle(a, b, c, bounds);

        const double height = height_at(x, z);
        const bool on_next_rung = errors_(x, z) > coarse_threshold_;
        const Point middle{double(x), double(z), height, on_next_rung ? height : (a.coarse_height + b.coarse_height) / 2};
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
                const double off_side = inset(polygon.points[i], window, side) + inset(polygon.points[next], window, side);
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
        const double base = height_at(int(float(point.x)), int(float(point.z)));
        mesh_.vertices.push_back({float(point.x), float(point.z), float(point.height - base), float(point.coarse_height - base), 0});
        return index;
    }

    const Heights& heights_;
    const SplitErrors& errors_;
    const MeshRecipe& recipe_;
    double threshold_, coarse_threshold_;
    Grid<uint16_t> index_at_;
    PatchMesh mesh_;
    std::vector<uint16_t> skirt_indices_;
};

}  // namespace

SplitErrors measure_split_errors(const Heights& heights) {
    SplitErrors errors(tile_rect);
    const auto height = [&](int x, int z) { return int(heights.values()[z * tile_samples + x]); };
    const auto error = [&](int x, int z) { return tile_rect.contains(x, z) ? int(errors(x, z)) : 0; };
    const auto measure = [&](int x, int z, int along_x, int along_z, int from_children) {
        const int ends = height(x - along_x, z - along_z) + height(x + along_x, z + along_z);
        static const double alpha = knob("ALPHA", 0); const double w = std::pow(std::hypot(along_x, along_z) / 2, alpha);
errors(x, z) = uint16_t(std::min(max_step, std::max(int(std::ceil(w * std::abs(2 * height(x, z) - ends))), from_children)));
    };
    for (int half = 1; half < tile_cells; half *= 2) {
        // The middles of the sides of squares 2 * half wide, then the squares' centres.
        for (int z = 0; z <= tile_cells; z += half) {
            const bool on_row = (z & half) == 0;
            for (int x = on_row ? half : 0; x <= tile_cells; x += 2 * half) {
                const int q = half / 2;
                const int children = q == 0 ? 0 : std::max({error(x - q, z - q), error(x + q, z - q), error(x - q, z + q), error(x + q, z + q)});
                measure(x, z, on_row ? half : 0, on_row ? 0 : half, children);
            }
        }
        for (int z = half; z < tile_cells; z += 2 * half) {
            for (int x = half; x < tile_cells; x += 2 * half) {
                const int children = std::max({errors(x - half, z), errors(x + half, z), errors(x, z - half), errors(x, z + half)});
                measure(x, z, half, ((x ^ z) & (2 * half)) != 0 ? -half : half, children);
            }
        }
    }
    return errors;
}

float rung_for(double tolerance_steps) {
    return float(rungs_per_doubling * std::log2(std::max(1.0, tolerance_steps / exact_tolerance_steps)));
}

double tolerance_steps_of(int rung) {
    return exact_tolerance_steps * std::exp2(rung / rungs_per_doubling);
}

PatchMesh build_patch_mesh(const Heights& heights, const SplitErrors& errors, const MeshRecipe& recipe) {
    return MeshBuilder(heights, errors, recipe).build();
}

}  // namespace fellwalk
