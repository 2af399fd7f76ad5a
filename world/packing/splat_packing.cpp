#include "world/packing/splat_packing.hpp"

#include <bit>
#include <cstring>
#include <unordered_map>
#include <utility>

#include "world/packing/compression.hpp"

namespace fellwalk {
namespace {

// The first byte is the palette's size, or this for an image with too many colours to have one.
constexpr uint8_t no_palette = 0;
constexpr uint8_t first_index = 2, first_run = 160;
constexpr size_t max_palette = first_run - first_index;

// In eighths of an octave, so that it suits any spacing.
uint8_t steepness_class(const Heights& heights, int x, int z) {
    const SampleRect& rect = heights.rect();
    const int at_x = std::clamp(x, rect.west + 1, rect.east - 1), at_z = std::clamp(z, rect.north + 1, rect.south - 1);
    const int64_t east = heights(at_x + 1, at_z) - heights(at_x - 1, at_z),
                  south = heights(at_x, at_z + 1) - heights(at_x, at_z - 1);
    // The exponent and top mantissa bits of a float are its logarithm.

    return uint8_t(std::bit_cast<uint32_t>(float(east * east + south * south)) >> 21);
}

// Calls index_at(place, guesses) for each pixel in turn, and takes its palette index back. The guesses are, best
// first: what last followed these neighbours on such a slope, and the neighbours to the west and north themselves.
template <class IndexAt>
void scan_indices(const Heights& heights, IndexAt&& index_at) {
    constexpr uint8_t unseen = 255;
    const SampleRect& rect = heights.rect();
    Bytes by_both(1 << 14, unseen), by_west(1 << 14, unseen), north(rect.width());
    size_t place = 0;
    for (int z = rect.north; z <= rect.south; ++z) {
        uint8_t west = north[0];
        for (int x = 0; x < rect.width(); ++x) {
            const unsigned slope = steepness_class(heights, rect.west + x, z);
            uint8_t& narrow = by_both[((slope << 16 | west << 8 | north[x]) * 0x9e3779b1U) >> 18];
            uint8_t& wide = by_west[((slope << 8 | west) * 0x9e3779b1U) >> 18];
            const uint8_t best = narrow != unseen ? narrow : wide != unseen ? wide : west;
            west = north[x] = narrow = wide = index_at(place++, std::array{best, west, north[x]});
        }
    }
}

// Generated weights have few distinct values, and a good guess is usually right. A byte from `first_run` up is a
// run of right first guesses. Below that it names another guess, or else a palette index.
std::optional<Bytes> as_palette(const Splat& splat, const Heights& heights) {
    std::unordered_map<uint32_t, uint8_t> index_of;
    Bytes out{no_palette}, indices;
    std::optional<uint32_t> last;
    for (const Rgba& pixel : splat.values()) {
        if (std::exchange(last, std::bit_cast<uint32_t>(pixel)) == std::bit_cast<uint32_t>(pixel)) {
            indices.push_back(indices.back());
            continue;
        }
        const auto [entry, added] = index_of.try_emplace(*last, uint8_t(index_of.size()));
        if (index_of.size() > max_palette) return std::nullopt;
        if (added) out.insert(out.end(), pixel.begin(), pixel.end());
        indices.push_back(entry->second);
    }
    out[0] = uint8_t(index_of.size());
    bool in_run = false;
    scan_indices(heights, [&](size_t place, std::array<uint8_t, 3> guesses) {
        const uint8_t index = indices[place];
        if (index != guesses[0]) {
            out.push_back(index == guesses[1] ? 0 : index == guesses[2] ? 1 : uint8_t(first_index + index));
        } else if (in_run && out.back() < 255) {
            ++out.back();
        } else {
            out.push_back(first_run);
        }
        in_run = index == guesses[0];
        return index;
    });
    return out;
}

std::optional<Splat> from_palette(ByteSpan in, size_t colours, const Heights& heights) {
    if (in.size() < colours * sizeof(Rgba)) return std::nullopt;
    std::array<Rgba, 256> palette{};
    std::memcpy(palette.data(), in.data(), colours * sizeof(Rgba));
    size_t next = colours * sizeof(Rgba);
    int run_left = 0;
    Splat splat(heights.rect());
    scan_indices(heights, [&](size_t place, std::array<uint8_t, 3> guesses) {
        uint8_t index = guesses[0];
        if (run_left > 0) {
            --run_left;
        } else if (const uint8_t code = next++ < in.size() ? in[next - 1] : 0; code >= first_run) {
            run_left = code - first_run;
        } else {
            index = code < first_index ? guesses[1 + code] : uint8_t(code - first_index);
        }
        splat.values()[place] = palette[index];
        return index;
    });
    return next == in.size() && run_left == 0 ? std::optional(std::move(splat)) : std::nullopt;
}

// Painted weights vary smoothly. The plane through a pixel's three known neighbours predicts it.
int predicted(const Splat& splat, int x, int z, int channel) {
    const auto known = [&](int at_x, int at_z) {
        return splat.rect().contains(at_x, at_z) ? splat(at_x, at_z)[channel] : 0;
    };
    return std::clamp(known(x - 1, z) + known(x, z - 1) - known(x - 1, z - 1), 0, 255);
}

Bytes as_planes(const Splat& splat) {
    Bytes out{no_palette};
    for (int channel = 0; channel < 4; ++channel) {
        for_each_sample(splat.rect(), [&](int x, int z) {
            out.push_back(uint8_t(splat(x, z)[channel] - predicted(splat, x, z, channel)));
        });
    }
    return out;
}

std::optional<Splat> from_planes(ByteSpan in, const SampleRect& rect) {
    if (in.size() != rect.count() * sizeof(Rgba)) return std::nullopt;
    Splat splat(rect);
    auto miss = in.begin();
    for (int channel = 0; channel < 4; ++channel) {
        for_each_sample(
            rect, [&](int x, int z) { splat(x, z)[channel] = uint8_t(predicted(splat, x, z, channel) + *miss++); });
    }
    return splat;
}

}  // namespace

Bytes pack_splat(const Splat& splat, const Heights& heights) {
    const std::optional<Bytes> paletted = as_palette(splat, heights);
    return paletted ? compress(*paletted, Redundancy::skewed) : compress(as_planes(splat), Redundancy::repeating);
}

std::optional<Splat> unpack_splat(ByteSpan packed, const Heights& heights) {
    const std::optional<Bytes> plain = decompress(packed, 1 + heights.rect().count() * sizeof(Rgba));
    if (!plain || plain->empty() || plain->front() > max_palette) return std::nullopt;
    const ByteSpan rest = ByteSpan(*plain).subspan(1);
    return plain->front() == no_palette ? from_planes(rest, heights.rect())
                                        : from_palette(rest, plain->front(), heights);
}

}  // namespace fellwalk
