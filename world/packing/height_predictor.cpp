#include "world/packing/height_predictor.hpp"

namespace fellwalk {
namespace {

struct Offset {
    int x, z;
};

constexpr int weight_bits = 7;
constexpr size_t weight_count = std::tuple_size_v<PredictorWeights>;
constexpr std::array<Offset, phase_count> parities{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}};

// For each phase, one sample of each opposite pair, in fine samples. The first pair is never off the grid.
constexpr std::array<std::array<Offset, weight_count + 1>, phase_count> pairs{{
    {},
    {{{1, 1}, {1, -1}, {3, 1}, {3, -1}, {1, 3}, {1, -3}, {3, 3}, {3, -3}}},
    {{{1, 0}, {0, 1}, {1, 2}, {1, -2}, {2, 1}, {2, -1}, {3, 0}, {0, 3}}},
    {{{0, 1}, {1, 0}, {1, 1}, {1, -1}, {2, 1}, {2, -1}, {1, 2}, {1, -2}}},
}};

SampleRect phase_rect(const SampleRect& corners, int phase) {
    return {corners.west, corners.north, corners.east - parities[phase].x, corners.south - parities[phase].z};
}

// The samples at one offset from each sample of a phase. They all lie in one other phase.
struct Tap {
    const Heights& source;
    Offset shift;

    Tap(const Phases& phases, int phase, Offset offset)
        : source(phases[phase_of(parities[phase].x + offset.x, parities[phase].z + offset.z)]),
          shift{(parities[phase].x + offset.x) >> 1, (parities[phase].z + offset.z) >> 1} {}

    static ptrdiff_t phase_of(int x, int z) {
        return std::ranges::find_if(parities, [&](Offset p) { return p.x == (x & 1) && p.z == (z & 1); }) -
               parities.begin();
    }

    int operator()(int x, int z) const { return source(x + shift.x, z + shift.z); }

    SampleRect defined() const {
        const SampleRect& rect = source.rect();
        return {rect.west - shift.x, rect.north - shift.z, rect.east - shift.x, rect.south - shift.z};
    }
};

struct Pair {
    Tap one, other;

    Pair(const Phases& phases, int phase, size_t index)
        : one(phases, phase, pairs[phase][index]),
          other(phases, phase, {-pairs[phase][index].x, -pairs[phase][index].z}) {}

    int sum(int x, int z) const { return one(x, z) + other(x, z); }
    SampleRect defined_in(const SampleRect& rect) const { return rect.overlap(one.defined()).overlap(other.defined()); }
};

// Solves the normal equations, whose last column is the right-hand side. They are positive definite, so
// Gauss-Jordan elimination needs no pivoting.
PredictorWeights solve(std::array<std::array<double, weight_count + 1>, weight_count> rows) {
    for (size_t pivot = 0; pivot < weight_count; ++pivot) {
        for (size_t row = 0; row < weight_count; ++row) {
            const double factor = row == pivot ? 0 : rows[row][pivot] / rows[pivot][pivot];
            for (size_t column = 0; column <= weight_count; ++column) rows[row][column] -= factor * rows[pivot][column];
        }
    }
    PredictorWeights weights{};
    for (size_t row = 0; row < weight_count; ++row) {
        weights[row] =
            int8_t(std::lround(std::clamp(rows[row].back() / rows[row][row] * (1 << weight_bits), -127.0, 127.0)));
    }
    return weights;
}

}  // namespace

Phases split_phases(const Heights& heights) {
    Phases phases;
    for (int phase = 0; phase < phase_count; ++phase) {
        const Offset parity = parities[phase];
        phases[phase] = Heights::from(phase_rect(heights.rect().halved(), phase),
                                      [&](int x, int z) { return heights(2 * x + parity.x, 2 * z + parity.z); });
    }
    return phases;
}

Heights join_phases(const Phases& phases) {
    const SampleRect& corners = phases[0].rect();
    Heights heights({2 * corners.west, 2 * corners.north, 2 * corners.east, 2 * corners.south});
    for (int phase = 0; phase < phase_count; ++phase) {
        const Offset parity = parities[phase];
        for_each_sample(phases[phase].rect(),
                        [&](int x, int z) { heights(2 * x + parity.x, 2 * z + parity.z) = phases[phase](x, z); });
    }
    return heights;
}

PredictorWeights fit_predictor(const Phases& phases, int phase) {
    std::vector<Pair> taps;
    SampleRect inner = phases[phase].rect();
    for (size_t index = 0; index <= weight_count; ++index)
        inner = taps.emplace_back(phases, phase, index).defined_in(inner);

    std::array<std::array<double, weight_count + 1>, weight_count> rows{};
    for_each_sample(inner, [&](int x, int z) {
        if (inner.depth() > 32 && z % 3 != 0) return;  // A third of a large grid fits as well as all of it.
        const int nearest = taps[0].sum(x, z);
        std::array<double, weight_count + 1> terms{};
        for (size_t index = 0; index < weight_count; ++index) terms[index] = taps[index + 1].sum(x, z) - nearest;
        terms.back() = 2 * phases[phase](x, z) - nearest;
        for (size_t row = 0; row < weight_count; ++row) {
            for (size_t column = 0; column <= weight_count; ++column) rows[row][column] += terms[row] * terms[column];
        }
    });
    for (size_t row = 0; row < weight_count; ++row) rows[row][row] += 1;  // Flat land has no other solution.
    return solve(rows);
}

Grid<int> predict(const Phases& phases, int phase, const PredictorWeights& weights) {
    const SampleRect rect = phase_rect(phases[0].rect(), phase);
    const Pair nearest_pair(phases, phase, 0);
    const auto nearest = Grid<int>::from(rect, [&](int x, int z) { return nearest_pair.sum(x, z); });
    Grid<int> predicted(rect);
    for (size_t index = 0; index < weight_count; ++index) {
        // Near the edge, a pair with a sample off the grid corrects nothing.
        const Pair pair(phases, phase, index + 1);
        const SampleRect defined = pair.defined_in(rect);
        const int weight = int{weights[index]}, width = defined.width();
        for (int z = defined.north; z <= defined.south && width > 0; ++z) {
            const uint16_t* one = &pair.one.source(defined.west + pair.one.shift.x, z + pair.one.shift.z);
            const uint16_t* other = &pair.other.source(defined.west + pair.other.shift.x, z + pair.other.shift.z);
            const int* base = &nearest(defined.west, z);
            int* sum = &predicted(defined.west, z);
            for (int i = 0; i < width; ++i) sum[i] += weight * (one[i] + other[i] - base[i]);
        }
    }
    std::ranges::transform(
        predicted.values(), nearest.values(), predicted.values().begin(),
        [](int correction, int sum) { return (((sum + 1) << weight_bits) + correction) >> (weight_bits + 1); });
    return predicted;
}

}  // namespace fellwalk
