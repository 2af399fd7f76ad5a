#include "world/packing/splat_packing.hpp"

#include <bit>

#include "world/base/serialize.hpp"
#include "world/packing/compression.hpp"
#include "world/packing/palette_packing.hpp"

namespace fellwalk {
namespace {

// The first byte of a packed stack.
enum class Method : uint8_t { palette, planes };

// In eighths of an octave, so that it suits any spacing.
Hints steepness_classes(const Heights& heights) {
    const SampleRect& rect = heights.rect();
    const int width = rect.width();
    Hints classes(rect);
    for (int z = rect.north; z <= rect.south; ++z) {
        const uint16_t* row = &heights(rect.west, std::clamp(z, rect.north + 1, rect.south - 1));
        uint8_t* out = &classes(rect.west, z);
        for (int x = 1; x < width - 1; ++x) {
            const auto east = float(row[x + 1] - row[x - 1]), south = float(row[x + width] - row[x - width]);
            // The exponent and top mantissa bits of a float are its logarithm.
            out[x] = uint8_t(std::bit_cast<uint32_t>(east * east + south * south) >> 21);
        }
        out[0] = out[1];
        out[width - 1] = out[width - 2];
    }
    return classes;
}

// A small hash of each sample's weights.
Hints weight_classes(const Tile& tile) {
    Hints classes(tile.heights.rect());
    for (const Splat& splat : tile.splats) {
        std::ranges::transform(splat.values(), classes.values(), classes.values().begin(), [](Rgba pixel, uint8_t sum) {
            return uint8_t(sum * 31 + pixel[0] * 3 + pixel[1] * 17 + pixel[2] * 53 + pixel[3] * 101);
        });
    }
    return classes;
}

// Painted weights vary smoothly. The plane through a pixel's three known neighbours predicts it.
int predicted(const Grid<Rgba>& image, int x, int z, int channel) {
    const auto known = [&](int at_x, int at_z) {
        return image.rect().contains(at_x, at_z) ? image(at_x, at_z)[channel] : 0;
    };
    return std::clamp(known(x - 1, z) + known(x, z - 1) - known(x - 1, z - 1), 0, 255);
}

Bytes pack_as_planes(const ImageStack& images) {
    Bytes misses;
    for (const Grid<Rgba>* image : images) {
        for (int channel = 0; channel < 4; ++channel) {
            for_each_sample(image->rect(), [&](int x, int z) {
                misses.push_back(uint8_t((*image)(x, z)[channel] - predicted(*image, x, z, channel)));
            });
        }
    }
    return compress(misses, Redundancy::repeating);
}

std::optional<std::vector<Grid<Rgba>>> unpack_planes(ByteSpan packed, size_t image_count, const SampleRect& rect) {
    const size_t size = image_count * rect.count() * sizeof(Rgba);
    const std::optional<Bytes> misses = decompress(packed, size);
    if (!misses || misses->size() != size) return std::nullopt;
    std::vector<Grid<Rgba>> images(image_count, Grid<Rgba>(rect));
    auto miss = misses->begin();
    for (Grid<Rgba>& image : images) {
        for (int channel = 0; channel < 4; ++channel) {
            for_each_sample(
                rect, [&](int x, int z) { image(x, z)[channel] = uint8_t(predicted(image, x, z, channel) + *miss++); });
        }
    }
    return images;
}

void write_stack(Writer& out, const ImageStack& images, const Hints& hints) {
    std::optional<Bytes> packed = pack_with_palette(images, hints);
    out.varint(uint8_t(packed ? Method::palette : Method::planes));
    if (!packed) packed = pack_as_planes(images);
    out.raw(*packed);
}

std::optional<std::vector<Grid<Rgba>>> read_stack(ByteSpan packed, size_t image_count, const Hints& hints) {
    if (packed.empty() || packed[0] > uint8_t(Method::planes)) return std::nullopt;
    return Method{packed[0]} == Method::palette ? unpack_with_palette(packed.subspan(1), image_count, hints)
                                                : unpack_planes(packed.subspan(1), image_count, hints.rect());
}

}  // namespace

Bytes pack_splats(const Tile& tile) {
    ImageStack images;
    uint64_t present = 0;  // A bit for each splat image.
    for (size_t index = 0; index < tile.splats.size(); ++index) {
        if (tile.splats[index].empty()) continue;
        images.push_back(&tile.splats[index]);
        present |= uint64_t{1} << index;
    }
    if (images.empty()) return {};
    Writer out;
    out.varint(present);
    write_stack(out, images, steepness_classes(tile.heights));
    return out.take();
}

std::optional<std::vector<Splat>> unpack_splats(ByteSpan packed, const Tile& tile) {
    std::vector<Splat> splats;
    if (packed.empty()) return splats;
    Reader in(packed);
    uint64_t present = 0;
    if (!in.varint(present) || present == 0 || present >> max_splat_images != 0) return std::nullopt;
    auto images = read_stack(packed.last(in.bytes_left()), std::popcount(present), steepness_classes(tile.heights));
    if (!images) return std::nullopt;
    for (auto next = images->begin(); present != 0; present >>= 1)
        splats.push_back((present & 1) != 0 ? std::move(*next++) : Splat{});
    return splats;
}

Bytes pack_cover(const Tile& tile) {
    Writer out;
    if (!tile.cover.empty()) write_stack(out, {&tile.cover}, weight_classes(tile));
    return out.take();
}

std::optional<Grid<Rgba>> unpack_cover(ByteSpan packed, const Tile& tile) {
    if (packed.empty()) return Grid<Rgba>{};
    auto images = read_stack(packed, 1, weight_classes(tile));
    return images ? std::optional(std::move(images->front())) : std::nullopt;
}

}  // namespace fellwalk
