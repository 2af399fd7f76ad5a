#include "renderer/prepare/patch_cutter.hpp"

#include "world/base/maths.hpp"
#include "world/tiles/surface.hpp"

namespace fellwalk {
namespace {

using Point = PatchCutter::Point;

constexpr uint16_t unused = 0xffff;

// Four lines cut a triangle to seven corners at most. Rounding could add more to a sliver, though never this many.
constexpr size_t max_corners = 13;

// How far inside the window's side the point lies.
double inset(const Point& point, const Area& window, int side) {
    return std::array{point.x - window.west_m, point.z - window.north_m, window.east_m - point.x,
                      window.south_m - point.z}[side];
}

struct Polygon {
    std::array<Point, max_corners> points;
    int count = 0;
};

// One step of Sutherland and Hodgman's clipping.
void clip(const Polygon& polygon, const Area& window, int side, Polygon& kept) {
    kept.count = 0;
    for (int i = 0; i < polygon.count; ++i) {
        const Point &from = polygon.points[i], &to = polygon.points[(i + 1) % polygon.count];
        const double from_inset = inset(from, window, side), to_inset = inset(to, window, side);
        if (from_inset >= 0) kept.points[kept.count++] = from;
        if (from_inset * to_inset >= 0) continue;
        kept.points[kept.count++] = PatchCutter::between(from, to, from_inset / (from_inset - to_inset));
    }
}

}  // namespace

Point PatchCutter::between(const Point& from, const Point& to, double share) {
    return {mix(from.x, to.x, share), mix(from.z, to.z, share), mix(from.height, to.height, share),
            mix(from.coarse_height, to.coarse_height, share)};
}

PatchCutter::PatchCutter(const Heights& heights, const MeshRecipe& recipe)
    : heights_(heights),
      recipe_(recipe),
      index_at_({int(recipe.window.west_m), int(recipe.window.north_m), int(std::ceil(recipe.window.east_m)),
                 int(std::ceil(recipe.window.south_m))},
                unused) {}

void PatchCutter::add(const Point& a, const Point& b, const Point& c) {
    const Area &window = recipe_.window, bounds = bounds_of(a, b, c);
    if (bounds.west_m > window.west_m && bounds.north_m > window.north_m && bounds.east_m < window.east_m &&
        bounds.south_m < window.south_m) {
        mesh_.indices.insert(mesh_.indices.end(), {index_of(a), index_of(b), index_of(c)});
        return;
    }
    Polygon polygon{{a, b, c}, 3}, half_done;
    for (int side = 0; side < 4; side += 2) {
        clip(polygon, window, side, half_done);
        clip(half_done, window, side + 1, polygon);
    }
    if (polygon.count < 3) return;
    std::array<uint16_t, max_corners> indices{};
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

PatchMesh PatchCutter::finish() {
    // Skirts go last: by then the depth test rejects nearly all of their pixels.
    mesh_.indices.insert(mesh_.indices.end(), skirt_indices_.begin(), skirt_indices_.end());
    return std::move(mesh_);
}

void PatchCutter::add_skirt(uint16_t from, uint16_t to, Sides side) {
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

uint16_t PatchCutter::index_of(const Point& point) {
    const int x = int(point.x), z = int(point.z);
    const bool is_sample = x == point.x && z == point.z && index_at_.rect().contains(x, z);
    if (is_sample && index_at_(x, z) != unused) return index_at_(x, z);
    const auto index = uint16_t(mesh_.vertices.size());
    if (is_sample) index_at_(x, z) = index;
    const SampleRect& tile = heights_.rect();
    const float novelty = is_sample ? float(doubled_displacement(heights_, tile.west + x, tile.north + z)) / 2 : 0;
    const double base = heights_.values()[int(float(point.z)) * tile_samples + int(float(point.x))];
    mesh_.vertices.push_back(
        {float(point.x), float(point.z), float(point.height - base), float(point.coarse_height - base), novelty, 0});
    return index;
}

}  // namespace fellwalk
