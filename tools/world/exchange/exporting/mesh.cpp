#include "tools/world/exchange/exporting/mesh.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "world/base/maths.hpp"
#include "world/models/geometry.hpp"
#include "world/tiles/objects.hpp"

namespace fellwalk {
namespace {

constexpr Rgba canopy{44, 78, 44, 255};
constexpr double crown_m2 = 30;
constexpr double murky_depth_m = 0.5;  // Water this deep half hides its bed.

glm::vec4 blend_materials(const Tile& tile, std::span<const glm::vec4> means, int x, int z) {
    glm::vec4 sum{0};
    for (size_t material = 0; material < std::min(means.size(), 4 * tile.splats.size()); ++material) {
        const Splat& splat = tile.splats[material / 4];
        if (!splat.empty()) sum += float(splat(x, z)[material % 4]) * glm::vec4(glm::vec3(means[material]), 1);
    }
    return sum.a > 0 ? sum / sum.a : means.front();
}

}  // namespace

std::array<uint32_t, 6> cell_triangles(const SampleRect& samples, int x, int z) {
    const auto north_west = uint32_t((z - samples.north) * samples.width() + x - samples.west);
    const uint32_t north_east = north_west + 1, south_west = north_west + samples.width(), south_east = south_west + 1;
    if ((x + z) % 2 == 0) return {north_west, south_west, south_east, north_west, south_east, north_east};
    return {north_west, south_west, north_east, north_east, south_west, south_east};
}

ModelPart ground_mesh(const Heights& heights, const HeightRange& range, double cell_m) {
    const SampleRect& rect = heights.rect();
    ModelPart part;
    part.vertices.reserve(rect.count());
    part.indices.reserve(6 * rect.count());
    for_each_sample(rect, [&](int x, int z) {
        const auto rise = [&](int dx, int dz) {
            const int span = int(rect.contains(x - dx, z - dz)) + int(rect.contains(x + dx, z + dz));
            return (heights.clamped(x + dx, z + dz) - heights.clamped(x - dx, z - dz)) * range.step_m / (span * cell_m);
        };
        const int column = x - rect.west, row = z - rect.north;
        part.vertices.push_back({{float(column * cell_m), float(range.metres(heights(x, z))), float(row * cell_m)},
                                 to_array(glm::normalize(glm::vec3(-rise(1, 0), 1, -rise(0, 1)))),
                                 {float((column + 0.5) / rect.width()), float((row + 0.5) / rect.depth())}});
        if (x < rect.east && z < rect.south)
            std::ranges::copy(cell_triangles(rect, x, z), std::back_inserter(part.indices));
    });
    return part;
}

void paint_ground(const Tile& tile, const WorldShape& shape, const Outdoors& outdoors, Image& colours) {
    std::vector<glm::vec4> means(outdoors.materials.size());
    std::ranges::transform(outdoors.materials, means.begin(),
                           [](const TerrainMaterial& each) { return linear_colour(each.mean); });
    const glm::vec4 forest = linear_colour(canopy), water = linear_colour(outdoors.water_colour);
    const double shade_per_tree = crown_m2 / (Cover::counted_cells * squared(shape.spacing_m));
    for_each_sample(colours.rect().overlap(tile.key.samples()), [&](int x, int z) {
        glm::vec4 colour = blend_materials(tile, means, x, z);
        if (!tile.cover.empty())
            colour =
                glm::mix(colour, forest, float(std::min(1.0, Cover::of(tile.cover(x, z)).density * shade_per_tree)));
        const double ground_m = shape.range.metres(tile.heights(x, z));
        const double fresh_m = tile.water.empty() ? ground_m : shape.range.metres(tile.water(x, z));
        const double depth_m = std::max({ground_m, fresh_m, outdoors.sea_level_m.value_or(ground_m)}) - ground_m;
        colours(x, z) =
            stored_colour({glm::vec3(glm::mix(colour, water, float(depth_m / (depth_m + murky_depth_m)))), 1});
    });
}

}  // namespace fellwalk
