#include "renderer/prepare/page_source.hpp"

#include <numeric>

namespace fellwalk {
namespace {

constexpr int normal_reach = 2;

// Central differences across coarse cells blur the relief. A wider stencil gives back what finer samples would show.
constexpr float coarse_sharpening = 0.25F;

// Calls visit(x, z) for the samples of `outer` that are not in `inner`.
template <class Visit>
void for_each_outside(const SampleRect& outer, const SampleRect& inner, Visit&& visit) {
    const SampleRect core = outer.overlap(inner);
    for_each_sample({outer.west, outer.north, outer.east, core.north - 1}, visit);
    for_each_sample({outer.west, core.south + 1, outer.east, outer.south}, visit);
    for_each_sample({outer.west, core.north, core.west - 1, core.south}, visit);
    for_each_sample({core.east + 1, core.north, outer.east, core.south}, visit);
}

Heights gather_heights(const Tile& own, const TilePyramid& tiles, const SampleRect& rect) {
    Heights heights(rect);
    const SampleRect& edge = own.heights.rect();
    for_each_outside(rect, edge, [&](int x, int z) {
        const int edge_x = std::clamp(x, edge.west, edge.east), edge_z = std::clamp(z, edge.north, edge.south);
        heights(x, z) = uint16_t(
            std::clamp(2 * own.heights(edge_x, edge_z) - own.heights(2 * edge_x - x, 2 * edge_z - z), 0, max_step));
    });
    for_each_held_tile(tiles, own.key.level, rect, [&](const HeldTile& held) { heights.paste(held.tile->heights); });
    return heights;
}

Grid<Rgba> normals_of(const Heights& heights, float slope_unit, float sharpening) {
    return Grid<Rgba>::from(heights.rect().grown(-normal_reach), [&](int x, int z) {
        const auto fall = [&](int dx, int dz) {
            const auto across = [&](int reach) {
                return float(heights(x - reach * dx, z - reach * dz) - heights(x + reach * dx, z + reach * dz));
            };
            return ((1 + 2 * sharpening) * across(1) - sharpening * across(2)) * slope_unit;
        };
        const float west = fall(1, 0), north = fall(0, 1);
        const float scale = 127.5F / std::sqrt(west * west + 1 + north * north);
        return Rgba{uint8_t(west * scale + 128), uint8_t(scale + 128), uint8_t(north * scale + 128), 255};
    });
}

std::vector<Splat> gather_weights(const Tile& own, const TilePyramid& tiles, const SampleRect& rect) {
    std::vector<Splat> weights(std::max<size_t>(1, own.splats.size()), Splat(rect));
    for (size_t image = 0; image < own.splats.size(); ++image) {
        const Splat& splat = own.splats[image];
        if (!splat.empty())
            for_each_outside(rect, splat.rect(), [&](int x, int z) { weights[image](x, z) = splat.clamped(x, z); });
    }
    for_each_held_tile(tiles, own.key.level, rect, [&](const HeldTile& held) {
        const std::vector<Splat>& splats = held.tile->splats;
        weights.resize(std::max(weights.size(), splats.size()), Splat(rect));
        for (size_t image = 0; image < weights.size(); ++image) {
            const bool absent = image >= splats.size() || splats[image].empty();
            absent ? weights[image].paste(Splat(rect.overlap(held.tile->key.samples())))
                   : weights[image].paste(splats[image]);
        }
    });
    return weights;
}

void normalise(std::vector<Splat>& weights) {
    for (size_t sample = 0; sample < weights[0].values().size(); ++sample) {
        int total = 0;
        for (const Splat& image : weights)
            total = std::accumulate(image.values()[sample].begin(), image.values()[sample].end(), total);
        if (total == 0) weights[0].values()[sample][0] = 255;
        if (total == 0 || total == 255) continue;
        for (Splat& image : weights) {
            for (uint8_t& weight : image.values()[sample]) weight = uint8_t((weight * 255 + total / 2) / total);
        }
    }
}

// Leaves out the materials that have no weight anywhere on the page. The commonest share the first pass, since
// materials blend by height only within one.
std::vector<WeightPass> pack_into_passes(const std::vector<Splat>& weights) {
    std::vector<std::pair<int, int>> totals;
    for (int material = 0; material < 4 * int(weights.size()); ++material) {
        int total = 0;
        for (const Rgba& sample : weights[material / 4].values()) total += sample[material % 4];
        if (total > 0) totals.emplace_back(total, material);
    }
    std::ranges::sort(totals, std::greater{});
    std::vector<WeightPass> passes;
    for (const auto& [total, material] : totals) {
        if (passes.empty() || passes.back().materials.size() == 4)
            passes.push_back({.weights = Splat(weights[0].rect())});
        WeightPass& pass = passes.back();
        const std::span<const Rgba> from = weights[material / 4].values();
        for (size_t sample = 0; sample < from.size(); ++sample)
            pass.weights.values()[sample][pass.materials.size()] = from[sample][material % 4];
        pass.materials.push_back(material);
    }
    return passes;
}

}  // namespace

PageSource gather_page_source(TileKey patch, const TilePyramid& tiles) {
    const Tile& own = *tiles.find(tile_of_patch(patch))->tile;
    const SampleRect rect = page_samples(patch);
    const auto slope_unit = float(tiles.shape().range.step_m / (2 * tiles.shape().cell_m(own.key.level)));
    std::vector<Splat> weights = gather_weights(own, tiles, rect);
    normalise(weights);
    const Heights heights = gather_heights(own, tiles, rect.grown(normal_reach));
    return {heights.cropped(rect), normals_of(heights, slope_unit, own.key.level > 0 ? coarse_sharpening : 0),
            pack_into_passes(weights)};
}

SamplesVersion page_version(TileKey patch, const TilePyramid& tiles) {
    SamplesVersion version;
    version.add(tiles, tile_of_patch(patch).level, page_samples(patch).grown(normal_reach));
    return version;
}

}  // namespace fellwalk
