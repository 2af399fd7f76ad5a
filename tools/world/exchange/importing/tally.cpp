#include "tools/world/exchange/importing/tally.hpp"

#include <bit>
#include <cmath>
#include <tuple>

namespace fellwalk {

void Tally::add(const Grid<float>& band) {
    Tally sum = *this;  // A copy, which the compiler can keep in registers.
    for (const float value : band.values()) {
        if (std::isnan(value)) {
            ++sum.voids;
            continue;
        }
        ++sum.known;
        sum.zeros += size_t(value == 0);
        sum.negatives += size_t(value < 0);
        if (value < sum.next_lowest && value != sum.lowest)
            std::tie(sum.lowest, sum.next_lowest) = std::minmax({value, sum.lowest});
        if (value > sum.next_highest && value != sum.highest)
            std::tie(sum.next_highest, sum.highest) = std::minmax({value, sum.highest});
        if (!sum.has_grain_) continue;
        const double grains = value / finest_grain;
        sum.used_bits_ |= uint64_t(int64_t(grains));
        sum.has_grain_ = double(int64_t(grains)) == grains;
    }
    *this = sum;

    constexpr int rows_apart = 4;
    const SampleRect& rect = band.rect();
    for (int z = rect.north; z <= rect.south; z += rows_apart) {
        for (int x = rect.west; x < rect.east; ++x) {
            const float step = std::abs(band(x + 1, z) - band(x, z));
            if (!(step > 0)) continue;  // Flat water would make any land seem gentle.
            total_step_ += step;
            ++steps_;
        }
    }
}

double Tally::grain() const {
    return has_grain_ ? std::ldexp(finest_grain, std::countr_zero(used_bits_ | uint64_t{1} << 20)) : 0;
}

}  // namespace fellwalk
