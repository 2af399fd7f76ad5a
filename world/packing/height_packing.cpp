#include "world/packing/height_packing.hpp"

#include <numeric>

#include "world/base/serialize.hpp"
#include "world/packing/height_predictor.hpp"
#include "world/packing/miss_coder.hpp"

namespace fellwalk {
namespace {

constexpr int weight_bits = 8, corner_bits = 16, shift_bits = 4;

// A source in whole metres leaves the low bits of every step at zero. They are shifted out before predicting.
int unused_low_bits(const Heights& heights) {
    return std::countr_zero(std::accumulate(heights.values().begin(), heights.values().end(), 0x8000U, std::bit_or{}));
}

template <class Shift>
Heights shifted(Heights heights, Shift&& shift) {
    for (uint16_t& height : heights.values()) height = uint16_t(shift(height));
    return heights;
}

// Calls code_at(index, expected) for each of a phase's samples in turn, and takes its miss code back. `expected` is
// a running mean of the codes to its west and north, and of the phases before.
template <class CodeAt>
void scan_misses(const SampleRect& rect, Grid<unsigned>& earlier_phases, bool is_first, CodeAt&& code_at) {
    constexpr unsigned scale = 16;
    const int width = rect.width();
    std::vector<unsigned> above(width + 1, earlier_phases.values()[0]);
    size_t index = 0;
    for (int z = rect.north; z <= rect.south; ++z) {
        unsigned* earlier = &earlier_phases(rect.west, z);
        unsigned left = above[0];
        for (int x = 0; x < width; ++x) {
            const unsigned near = (2 * left + above[x] + above[x + 1]) / 4;
            const unsigned code = code_at(index++, (is_first ? near : (near + earlier[x]) / 2) / scale);
            left = above[x] = (code * scale + 2 * near) / 3;
            earlier[x] = is_first ? left : (earlier[x] + left) / 2;
        }
        above[width] = left;
    }
}

void write_level(MissWriter& out, const Heights& heights) {
    const int shift = unused_low_bits(heights);
    out.write_bits(shift, shift_bits);
    const Phases phases = split_phases(shifted(heights, [&](int height) { return height >> shift; }));
    Grid<unsigned> typical(phases[0].rect());
    for (int phase = 1; phase < phase_count; ++phase) {
        const PredictorWeights weights = fit_predictor(phases, phase);
        for (const int8_t weight : weights) out.write_bits(uint8_t(weight), weight_bits);
        const Grid<int> predicted = predict(phases, phase, weights);
        scan_misses(predicted.rect(), typical, phase == 1, [&](size_t index, unsigned expected) {
            const auto code = MissCode(zigzag(int16_t(phases[phase].values()[index] - predicted.values()[index])));
            out.write(code, expected);
            return code;
        });
    }
}

Heights read_level(MissReader& in, const Heights& even) {
    const unsigned shift = in.read_bits(shift_bits);
    Phases phases{shifted(even, [&](int height) { return height >> shift; })};
    Grid<unsigned> typical(even.rect());
    for (int phase = 1; phase < phase_count; ++phase) {
        PredictorWeights weights{};
        for (int8_t& weight : weights) weight = int8_t(in.read_bits(weight_bits));
        const Grid<int> predicted = predict(phases, phase, weights);
        phases[phase] = Heights(predicted.rect());
        const std::span<uint16_t> heights = phases[phase].values();
        scan_misses(predicted.rect(), typical, phase == 1, [&](size_t index, unsigned expected) {
            const MissCode code = in.read(expected);
            heights[index] = uint16_t(predicted.values()[index] + unzigzag(code));
            return code;
        });
    }
    return shifted(join_phases(phases), [&](int height) { return height << shift; });
}

void write_levels(MissWriter& out, const Heights& heights) {
    if (heights.rect().width() == 2) {
        for (const uint16_t corner : heights.values()) out.write_bits(corner, corner_bits);
        return;
    }
    write_levels(out, even_samples(heights));
    write_level(out, heights);
}

Heights read_levels(MissReader& in, const SampleRect& rect) {
    if (rect.width() > 2) return read_level(in, read_levels(in, rect.halved()));
    return Heights::from(rect, [&](int, int) { return uint16_t(in.read_bits(corner_bits)); });
}

template <class Read>
std::optional<Heights> read_whole(ByteSpan packed, size_t samples, Read&& read) {
    std::optional<MissReader> in = MissReader::open(packed, samples);
    if (!in) return std::nullopt;
    Heights heights = read(*in);
    return in->is_spent() ? std::optional(std::move(heights)) : std::nullopt;
}

}  // namespace

Heights even_samples(const Heights& heights) {
    return Heights::from(heights.rect().halved(), [&](int x, int z) { return heights(2 * x, 2 * z); });
}

Bytes pack_height_detail(const Heights& heights) {
    MissWriter out;
    write_level(out, heights);
    return std::move(out).finish();
}

std::optional<Heights> unpack_height_detail(ByteSpan packed, const Heights& even) {
    return read_whole(packed, 4 * even.rect().count(), [&](MissReader& in) { return read_level(in, even); });
}

Bytes pack_heights(const Heights& heights) {
    MissWriter out;
    write_levels(out, heights);
    return std::move(out).finish();
}

std::optional<Heights> unpack_heights(ByteSpan packed, const SampleRect& rect) {
    return read_whole(packed, rect.count(), [&](MissReader& in) { return read_levels(in, rect); });
}

}  // namespace fellwalk
