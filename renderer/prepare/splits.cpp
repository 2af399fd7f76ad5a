#include "renderer/prepare/splits.hpp"

namespace fellwalk {
namespace {

struct Offset {
    int x, z;
};

// The long side runs `along` each way from (x, z), and the four splits below it lie `to_child` away, turned by
// each right angle.
void measure(Splits& splits, const Heights& heights, int x, int z, Offset along, Offset to_child, float weight) {
    const auto height = [&](int dx, int dz) { return float(heights.values()[(z + dz) * tile_samples + x + dx]); };
    const float displacement = height(0, 0) - (height(-along.x, -along.z) + height(along.x, along.z)) / 2;
    Split split{std::abs(displacement) * weight, displacement / 3};  // A pyramid fills a third of its box.
    for (int turn = 0; turn < 4; ++turn, to_child = {-to_child.z, to_child.x}) {
        if (!splits.rect().contains(x + to_child.x, z + to_child.z)) continue;
        const Split& child = splits(x + to_child.x, z + to_child.z);
        split.error = std::max(split.error, child.error);
        split.mean_gap += child.mean_gap / 4;
    }
    splits(x, z) = split;
}

}  // namespace

Splits measure_splits(const Heights& heights) {
    Splits splits(SampleRect::of_size(tile_samples, tile_samples));
    for (int half = 1; half < tile_cells; half *= 2) {
        // The middles of the sides of squares 2 * half wide, then the squares' centres.
        const float side_weight = std::sqrt(float(half)), diagonal_weight = side_weight * std::sqrt(std::sqrt(2.0F));
        for (int z = 0; z <= tile_cells; z += half) {
            const bool on_row = (z & half) == 0;
            for (int x = on_row ? half : 0; x <= tile_cells; x += 2 * half) {
                measure(splits, heights, x, z, on_row ? Offset{half, 0} : Offset{0, half}, {half / 2, half / 2},
                        side_weight);
            }
        }
        for (int z = half; z < tile_cells; z += 2 * half) {
            for (int x = half; x < tile_cells; x += 2 * half) {
                measure(splits, heights, x, z, {half, ((x ^ z) & (2 * half)) != 0 ? -half : half}, {half, 0},
                        diagonal_weight);
            }
        }
    }
    return splits;
}

}  // namespace fellwalk
