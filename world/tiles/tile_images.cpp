#include "world/tiles/tile_images.hpp"

namespace fellwalk {
namespace {

constexpr SampleRect image_rect = SampleRect::of_size(tile_samples, tile_samples);

template <class PixelAt>
Image to_image(const SampleRect& samples, PixelAt&& pixel_at) {
    return Image::from(image_rect,
                       [&](int column, int row) { return pixel_at(samples.west + row, samples.north + column); });
}

template <class T, class Convert>
Grid<T> from_image(const SampleRect& samples, const Image& image, Convert&& convert) {
    return Grid<T>::from(samples, [&](int x, int z) { return convert(image(z - samples.north, x - samples.west)); });
}

}  // namespace

std::string image_name(int index) {
    return index == height_image ? "height" : fmt::format("splat{}", index - first_splat_image);
}

std::pair<int, int> sample_of_pixel(TileKey key, int place) {
    return {key.samples().west + place / tile_samples, key.samples().north + place % tile_samples};
}

Image image_of(const Tile& tile, int index) {
    if (index == height_image) {
        return to_image(tile.key.samples(), [&](int x, int z) {
            const uint16_t step = tile.heights(x, z);
            const uint16_t reserved = tile.reserved.empty() ? default_reserved : tile.reserved(x, z);
            return Rgba{uint8_t(step >> 8), uint8_t(step), uint8_t(reserved >> 8), uint8_t(reserved)};
        });
    }
    if (index >= image_count(tile) || tile.splats[index - first_splat_image].empty()) return Image(image_rect);
    return to_image(tile.key.samples(), tile.splats[index - first_splat_image]);
}

void set_image(Tile& tile, int index, const Image& image) {
    assert(image.rect() == image_rect);
    const SampleRect samples = tile.key.samples();
    if (index == height_image) {
        tile.heights = from_image<uint16_t>(samples, image, [](Rgba p) { return uint16_t(p[0] << 8 | p[1]); });
        tile.reserved = from_image<uint16_t>(samples, image, [](Rgba p) { return uint16_t(p[2] << 8 | p[3]); });
    } else {
        if (index >= image_count(tile)) tile.splats.resize(index - first_splat_image + 1);
        tile.splats[index - first_splat_image] = from_image<Rgba>(samples, image, std::identity{});
    }
    drop_default_images(tile);
}

Hash hash_of(const Tile& tile) {
    Bytes image_hashes;
    for (int index = 0; index < image_count(tile); ++index) {
        const Image image = image_of(tile, index);
        const Hash hash =
            hash_of({reinterpret_cast<const uint8_t*>(image.values().data()), image.values().size_bytes()});
        std::ranges::copy(hash.bytes, std::back_inserter(image_hashes));
    }
    return hash_of(image_hashes);
}

}  // namespace fellwalk
