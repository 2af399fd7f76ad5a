#include "renderer/prepare/baked_patch.hpp"

#include "renderer/prepare/patch_cutter.hpp"

namespace fellwalk {
namespace {

using Point = PatchCutter::Point;

Point at_height(const Point& point, double height) {
    return {point.x, point.z, height, height};
}

// The sea's level can change at any time, so no bake knows its shore. A triangle is cut along it here instead.
void add_with_sea(PatchCutter& cutter, std::array<Point, 3> corners, double sea_step) {
    const auto is_sunk = [&](const Point& point) { return point.height < sea_step; };
    const auto add = [&](const Point& a, const Point& b, const Point& c) {
        const auto afloat = [&](const Point& point) { return is_sunk(point) ? at_height(point, sea_step) : point; };
        cutter.add(afloat(a), afloat(b), afloat(c));
    };
    const auto& [a, b, c] = corners;
    if (std::min({a.height, b.height, c.height}) >= sea_step || std::max({a.height, b.height, c.height}) <= sea_step)
        return add(a, b, c);

    // Always from the sunk end, so that both triangles on a side find the same point.
    const auto shore = [&](const Point& one, const Point& other) {
        const Point &low = is_sunk(one) ? one : other, &high = is_sunk(one) ? other : one;
        return at_height(PatchCutter::between(low, high, (sea_step - low.height) / (high.height - low.height)),
                         sea_step);
    };
    while (is_sunk(b) != is_sunk(c)) std::rotate(corners.begin(), corners.begin() + 1, corners.end());
    const Point toward_b = shore(a, b), toward_c = shore(a, c);
    add(a, toward_b, toward_c);
    add(toward_b, b, c);
    add(toward_b, c, toward_c);
}

}  // namespace

PatchMesh cut_baked_patch(const Tile& baked, const Heights& surface, std::optional<uint16_t> sea_step,
                          const MeshRecipe& recipe) {
    const BakedMesh& mesh = baked.mesh;
    const Heights& water = sea_step && !baked.water.empty() ? baked.water : baked.heights;
    const auto corner = [&](size_t index) {
        const auto [x, z, ground] = mesh.vertices[mesh.indices[index]];
        return at_height({double(x), double(z)}, std::max(ground, water.values()[z * tile_samples + x]));
    };
    PatchCutter cutter(surface, recipe);
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const Point a = corner(first), b = corner(first + 1), c = corner(first + 2);
        if (!PatchCutter::bounds_of(a, b, c).overlap(recipe.window).empty())
            add_with_sea(cutter, {a, b, c}, sea_step.value_or(0));
    }
    return cutter.finish();
}

}  // namespace fellwalk
