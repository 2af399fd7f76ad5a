#include "tools/world/exchange/importing/terraces.hpp"

#include <numeric>

namespace fellwalk {
namespace {

// Wide blurs flatten the broad terraces of gentle ground, and narrow ones mend the steps that the limits put back.
constexpr std::array radii{12, 8, 6, 4, 3, 2, 2, 1, 1, 1};
constexpr float leeway = 0.48F;

// A box filter by running sums. The edge repeats.
Grid<float> blurred(const Grid<float>& values, int radius) {
    const SampleRect& rect = values.rect();
    const double share = 1.0 / ((2 * radius + 1) * (2 * radius + 1));
    const auto row = [&](int z) { return &values.clamped(0, z); };
    std::vector<double> columns(rect.width());
    for (int z = rect.north - radius - 1; z < rect.north + radius; ++z)
        std::transform(columns.begin(), columns.end(), row(z), columns.begin(), std::plus());
    Grid<float> result(rect);
    for (int z = rect.north; z <= rect.south; ++z) {
        const float *const coming = row(z + radius), *const going = row(z - radius - 1);
        for (size_t x = 0; x < columns.size(); ++x) columns[x] += double(coming[x]) - going[x];
        const auto column = [&](int x) { return columns[std::clamp(x, 0, rect.east)]; };
        double sum = 0;
        for (int x = -radius - 1; x < radius; ++x) sum += column(x);
        for (int x = 0; x <= rect.east; ++x) {
            sum += column(x + radius) - column(x - radius - 1);
            result(x, z) = float(sum * share);
        }
    }
    return result;
}

}  // namespace

Result<> smooth_terraces(ScratchRaster& levels, Interval range) {
    return levels.rewrite(std::reduce(radii.begin(), radii.end()), [&](Grid<float>& band) {
        Grid<float> smooth = band;
        for (const int radius : radii) {
            smooth = blurred(smooth, radius);
            std::ranges::transform(
                smooth.values(), band.values(), smooth.values().begin(), [&](float value, float level) {
                    // The lowest level is usually water, which must stay flat.
                    const float room = level == float(range.low) ? 0 : leeway;
                    return std::min(std::max(value, level - room), std::min(level + room, float(range.high)));
                });
        }
        band = std::move(smooth);
        return Result<>{};
    });
}

}  // namespace fellwalk
