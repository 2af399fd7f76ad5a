#include "renderer/prepare/water.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace fellwalk {
namespace {

// A slow river falls by a step only now and then, so its slope is felt for a long way.
constexpr std::array<int, 3> flow_reaches{2, 7, 20};
constexpr int coarsest_flowing_level = 1;

glm::vec2 flow_at(const Heights& water, int x, int z, float slope_unit) {
    glm::vec2 fall(0);
    for (const int reach : flow_reaches) {
        for_each_sample({-1, -1, 1, 1}, [&](int dx, int dz) {
            const uint16_t there = water(x + reach * dx, z + reach * dz);
            if (there != 0) fall += glm::vec2(dx, dz) * float(water(x, z) - there) / float(reach);
        });
    }
    const glm::vec2 slope = fall * slope_unit / float(3 * flow_reaches.size());
    // Speed follows the square root of the slope, as in Chezy's formula.
    const float steepness = glm::length(slope);
    return steepness > 0 ? slope / steepness * std::min(max_flow_m_per_s, 7 * std::sqrt(steepness)) : slope;
}

Image flow_over(const Heights& water, const SampleRect& rect, float slope_unit) {
    Image flow = Image::from(rect, [&](int x, int z) {
        if (water(x, z) == 0) return no_flow;
        const glm::vec2 coded = 128.5F + 127 / max_flow_m_per_s * flow_at(water, x, z, slope_unit);
        return Rgba{uint8_t(coded.x), uint8_t(coded.y), 0, 0};
    });
    return std::ranges::count(flow.values(), no_flow) == ptrdiff_t(rect.count()) ? Image{} : flow;
}

}  // namespace

Heights surface_heights(const Tile& tile, const SampleRect& rect, uint16_t sea_step) {
    const Heights& water = tile.water.empty() ? tile.heights : tile.water;
    return Heights::from(rect, [&](int x, int z) { return std::max({tile.heights(x, z), water(x, z), sea_step}); });
}

int sort_dry_first(PatchMesh& mesh, const Heights& ground, const Heights& surface) {
    const SampleRect& rect = ground.rect();
    std::vector<uint16_t> dry, wet;
    for (auto first = mesh.indices.begin(); first != mesh.indices.end(); first += 3) {
        SampleRect around;
        for (const uint16_t index : std::span(first, 3)) {
            const int x = rect.west + int(mesh.vertices[index].x), z = rect.north + int(mesh.vertices[index].z);
            around = around.united({x, z, x + 1, z + 1});
        }
        around = around.overlap(rect);
        bool is_wet = false;
        for (int z = around.north; z <= around.south && !is_wet; ++z)
            is_wet = !std::equal(&ground(around.west, z), &ground(around.east, z) + 1, &surface(around.west, z));
        std::copy_n(first, 3, std::back_inserter(is_wet ? wet : dry));
    }
    std::ranges::copy(wet, std::ranges::copy(dry, mesh.indices.begin()).out);
    return int(dry.size() / 3);
}

WaterSource gather_water(const TilePyramid& tiles, int level, const Heights& ground, uint16_t sea_step) {
    const SampleRect& rect = ground.rect();
    const Heights water = gather(tiles, level, rect.grown(flow_reaches.back()), &Tile::water);
    const auto step_m = float(tiles.shape().range.step_m), cell_m = float(tiles.shape().cell_m(level));
    const float dry_m = -0.5F - cell_m / 16;
    WaterSource source{Grid<float>::from(rect, [&](int x, int z) {
        const uint16_t surface = water.empty() ? sea_step : std::max(sea_step, water(x, z));
        return surface == 0 ? dry_m : std::max(dry_m, step_m * float(surface - ground(x, z)));
    })};
    if (std::ranges::max(source.depth_m.values()) <= dry_m) return {};
    if (!water.empty() && level <= coarsest_flowing_level) source.flow = flow_over(water, rect, step_m / cell_m);
    return source;
}

}  // namespace fellwalk
