#include "world/packing/splat_packing.hpp"

#include <bit>
#include <unordered_map>

#include "world/packing/compression.hpp"

namespace fellwalk {
namespace {

// The first byte is the palette's size, or this for an image with too many colours to have one.
constexpr uint8_t no_palette = 0;
constexpr size_t max_palette = 255;

// Generated weights have few distinct values. A pixel is its index in the palette.
std::optional<Bytes> as_palette(const Splat& splat) {
    std::unordered_map<uint32_t, uint8_t> index_of;
    Bytes out{no_palette}, indices;
    for (const Rgba& pixel : splat.values()) {
        const auto [entry, added] = index_of.try_emplace(std::bit_cast<uint32_t>(pixel), uint8_t(index_of.size()));
        if (index_of.size() > max_palette) return std::nullopt;
        if (added) out.insert(out.end(), pixel.begin(), pixel.end());
        indices.push_back(entry->second);
    }
    out[0] = uint8_t(index_of.size());
    out.insert(out.end(), indices.begin(), indices.end());
    return out;
}

std::optional<Splat> from_palette(ByteSpan in, size_t colours, const SampleRect& rect) {
    if (in.size() != colours * sizeof(Rgba) + rect.count()) return std::nullopt;
    const ByteSpan indices = in.last(rect.count());
    if (std::ranges::max(indices) >= colours) return std::nullopt;
    Splat splat(rect);
    std::ranges::transform(indices, splat.values().begin(), [&](uint8_t index) {
        const ByteSpan colour = in.subspan(index * sizeof(Rgba));
        return Rgba{colour[0], colour[1], colour[2], colour[3]};
    });
    return splat;
}

// Painted weights vary smoothly. The plane through a pixel's three known neighbours predicts it.
int predicted(const Splat& splat, int x, int z, int channel) {
    const auto known = [&](int at_x, int at_z) { return splat.rect().contains(at_x, at_z) ? splat(at_x, at_z)[channel] : 0; };
    return std::clamp(known(x - 1, z) + known(x, z - 1) - known(x - 1, z - 1), 0, 255);
}

Bytes as_planes(const Splat& splat) {
    Bytes out{no_palette};
    for (int channel = 0; channel < 4; ++channel) {
        for_each_sample(splat.rect(), [&](int x, int z) { out.push_back(uint8_t(splat(x, z)[channel] - predicted(splat, x, z, channel))); });
    }
    return out;
}

std::optional<Splat> from_planes(ByteSpan in, const SampleRect& rect) {
    if (in.size() != rect.count() * sizeof(Rgba)) return std::nullopt;
    Splat splat(rect);
    auto miss = in.begin();
    for (int channel = 0; channel < 4; ++channel) {
        for_each_sample(rect, [&](int x, int z) { splat(x, z)[channel] = uint8_t(predicted(splat, x, z, channel) + *miss++); });
    }
    return splat;
}

}  // namespace

Bytes pack_splat(const Splat& splat) {
    const std::optional<Bytes> paletted = as_palette(splat);
    return compress(paletted ? *paletted : as_planes(splat), Redundancy::repeating);
}

std::optional<Splat> unpack_splat(ByteSpan packed, const SampleRect& rect) {
    const std::optional<Bytes> plain = decompress(packed, 1 + (max_palette + rect.count()) * sizeof(Rgba) + max_palette);
    if (!plain || plain->empty()) return std::nullopt;
    const ByteSpan rest = ByteSpan(*plain).subspan(1);
    return plain->front() == no_palette ? from_planes(rest, rect) : from_palette(rest, plain->front(), rect);
}

}  // namespace fellwalk
