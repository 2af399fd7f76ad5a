#include "world/packing/height_packing.hpp"

#include "world/base/serialize.hpp"
#include "world/packing/compression.hpp"
#include "world/packing/height_predictor.hpp"

namespace fellwalk {
namespace {

constexpr size_t max_bytes_per_sample = 3, max_weight_bytes = 1024;

// A miss takes one byte, or this byte and two more. Misses wrap at 16 bits, as the heights do.
constexpr uint8_t long_miss = 255;

void write_miss(Bytes& out, int miss) {
    const auto code = uint16_t(zigzag(int16_t(miss)));
    if (code >= long_miss) out.insert(out.end(), {long_miss, uint8_t(code >> 8)});
    out.push_back(uint8_t(code));
}

bool read_miss(ByteSpan& in, int& miss) {
    const size_t size = !in.empty() && in[0] == long_miss ? 3 : 1;
    if (in.size() < size) return false;
    miss = int(unzigzag(size == 1 ? in[0] : in[1] << 8 | in[2]));
    in = in.subspan(size);
    return true;
}

void write_level(Bytes& out, const Heights& heights) {
    const Phases phases = split_phases(heights);
    for (int phase = 1; phase < phase_count; ++phase) {
        const PredictorWeights weights = fit_predictor(phases, phase);
        out.insert(out.end(), weights.begin(), weights.end());
        const Grid<int> predicted = predict(phases, phase, weights);
        for_each_sample(predicted.rect(), [&](int x, int z) { write_miss(out, phases[phase](x, z) - predicted(x, z)); });
    }
}

std::optional<Heights> read_level(ByteSpan& in, const Heights& even) {
    Phases phases{even};
    for (int phase = 1; phase < phase_count; ++phase) {
        PredictorWeights weights{};
        if (in.size() < weights.size()) return std::nullopt;
        std::copy_n(in.begin(), weights.size(), weights.begin());
        in = in.subspan(weights.size());

        const Grid<int> predicted = predict(phases, phase, weights);
        phases[phase] = Heights(predicted.rect());
        const int* next_prediction = predicted.values().data();
        for (uint16_t& height : phases[phase].values()) {
            int miss = 0;
            if (!read_miss(in, miss)) return std::nullopt;
            height = uint16_t(*next_prediction++ + miss);
        }
    }
    return join_phases(phases);
}

void write_levels(Bytes& out, const Heights& heights) {
    if (heights.rect().width() == 2) {
        for (const uint16_t corner : heights.values()) write_miss(out, corner);
        return;
    }
    write_levels(out, even_samples(heights));
    write_level(out, heights);
}

std::optional<Heights> read_levels(ByteSpan& in, const SampleRect& rect) {
    if (rect.width() > 2) {
        const std::optional<Heights> even = read_levels(in, rect.halved());
        return even ? read_level(in, *even) : std::nullopt;
    }
    Heights corners(rect);
    for (uint16_t& corner : corners.values()) {
        int miss = 0;
        if (!read_miss(in, miss)) return std::nullopt;
        corner = uint16_t(miss);
    }
    return corners;
}

template <class Read>
std::optional<Heights> read_whole(ByteSpan packed, size_t samples, Read&& read) {
    const std::optional<Bytes> misses = decompress(packed, samples * max_bytes_per_sample + max_weight_bytes);
    if (!misses) return std::nullopt;
    ByteSpan in = *misses;
    std::optional<Heights> heights = read(in);
    return in.empty() ? std::move(heights) : std::nullopt;
}

}  // namespace

Heights even_samples(const Heights& heights) {
    return Heights::from(heights.rect().halved(), [&](int x, int z) { return heights(2 * x, 2 * z); });
}

Bytes pack_height_detail(const Heights& heights) {
    Bytes misses;
    write_level(misses, heights);
    return compress(misses, Redundancy::skewed);
}

std::optional<Heights> unpack_height_detail(ByteSpan packed, const Heights& even) {
    return read_whole(packed, 4 * even.rect().count(), [&](ByteSpan& in) { return read_level(in, even); });
}

Bytes pack_heights(const Heights& heights) {
    Bytes misses;
    write_levels(misses, heights);
    return compress(misses, Redundancy::skewed);
}

std::optional<Heights> unpack_heights(ByteSpan packed, const SampleRect& rect) {
    return read_whole(packed, rect.count(), [&](ByteSpan& in) { return read_levels(in, rect); });
}

}  // namespace fellwalk
