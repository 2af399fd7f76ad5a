#include "tools/world/exchange/importing/void_filling.hpp"

#include <cmath>

#include "world/base/maths.hpp"

namespace fellwalk {
namespace {

constexpr int relaxation_passes = 12;

// The mean of the known samples among each four. Where none is known, 0 / 0 leaves a void.
Grid<float> half_size(const Grid<float>& band) {
    const SampleRect& rect = band.rect();
    return Grid<float>::from({0, rect.north / 2, rect.east / 2, rect.south / 2}, [&](int x, int z) {
        float sum = 0, count = 0;
        for (const int at_z : {2 * z, std::min(2 * z + 1, rect.south)}) {
            for (const float height : {band(2 * x, at_z), band(std::min(2 * x + 1, rect.east), at_z)}) {
                sum += std::isnan(height) ? 0 : height;
                count += std::isnan(height) ? 0.0F : 1.0F;
            }
        }
        return sum / count;
    });
}

// `coarse` gives the first guess, and Laplace's equation then smooths it.
void relax(Grid<float>& band, const Grid<float>& coarse) {
    std::vector<std::pair<int, int>> voids;
    for_each_sample(band.rect(), [&](int x, int z) {
        if (std::isnan(band(x, z))) voids.emplace_back(x, z);
    });
    for (const auto& [x, z] : voids) {
        const int beside = x / 2 + x % 2 * 2 - 1, below = z / 2 + z % 2 * 2 - 1;
        band(x, z) = mix(mix(coarse(x / 2, z / 2), coarse.clamped(beside, z / 2), 0.25F),
                         mix(coarse.clamped(x / 2, below), coarse.clamped(beside, below), 0.25F), 0.25F);
    }
    // Alternate samples in turn, so that a change spreads no farther than the band's margin allows for.
    std::stable_partition(voids.begin(), voids.end(),
                          [](std::pair<int, int> at) { return (at.first + at.second) % 2 == 0; });
    for (int pass = 0; pass < relaxation_passes; ++pass) {
        for (const auto& [x, z] : voids)
            band(x, z) =
                (band.clamped(x - 1, z) + band.clamped(x + 1, z) + band.clamped(x, z - 1) + band.clamped(x, z + 1)) / 4;
    }
}

}  // namespace

// Multigrid, with every level on disk.
Result<> fill_voids(ScratchRaster& heights) {
    Result<ScratchFile> file = heights.file.another();
    if (!file) return fail(file);
    ScratchRaster coarse{std::move(*file), {0, 0, heights.size.east / 2, heights.size.south / 2}};
    bool has_voids = false;
    const Result<> halved = for_each_band(heights.size, [&](const SampleRect& rect) {
        return heights.read(rect.north, rect.south).map(half_size).and_then([&](const Grid<float>& half) {
            has_voids =
                has_voids || std::ranges::any_of(half.values(), [](float height) { return std::isnan(height); });
            return coarse.write(half);
        });
    });
    return halved.and_then([&] { return has_voids ? fill_voids(coarse) : Result<>{}; }).and_then([&] {
        return heights.rewrite(2 * relaxation_passes, [&](Grid<float>& band) {
            return coarse.read(band.rect().north / 2 - 1, band.rect().south / 2 + 1).map([&](const Grid<float>& guess) {
                relax(band, guess);
            });
        });
    });
}

}  // namespace fellwalk
