#include "tools/world/void_filling.hpp"

#include <cmath>

namespace fellwalk {
namespace {

constexpr int relaxation_passes = 12;

// The mean of the known samples among each four. Where none is known, 0 / 0 leaves a void.
Grid<float> half_size(const Grid<float>& heights) {
    return Grid<float>::from({0, 0, heights.rect().east / 2, heights.rect().south / 2}, [&](int x, int z) {
        float sum = 0, count = 0;
        for_each_sample(heights.rect().overlap({2 * x, 2 * z, 2 * x + 1, 2 * z + 1}), [&](int at_x, int at_z) {
            if (std::isnan(heights(at_x, at_z))) return;
            sum += heights(at_x, at_z);
            ++count;
        });
        return sum / count;
    });
}

}  // namespace

// Multigrid: a filled copy at half the size gives the first guess, and Laplace's equation then smooths it.
void fill_voids(Grid<float>& heights) {
    std::vector<std::pair<int, int>> voids;
    for_each_sample(heights.rect(), [&](int x, int z) {
        if (std::isnan(heights(x, z))) voids.emplace_back(x, z);
    });
    if (voids.empty()) return;
    Grid<float> coarse = half_size(heights);
    fill_voids(coarse);
    for (const auto& [x, z] : voids) heights(x, z) = coarse(x / 2, z / 2);
    for (int pass = 0; pass < relaxation_passes; ++pass) {
        for (const auto& [x, z] : voids) {
            heights(x, z) = (heights.clamped(x - 1, z) + heights.clamped(x + 1, z) + heights.clamped(x, z - 1) +
                             heights.clamped(x, z + 1)) /
                            4;
        }
    }
}

}  // namespace fellwalk
