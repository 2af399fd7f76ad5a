#include "world/tiles/tile_images.hpp"

namespace fellwalk {
namespace {

constexpr SampleRect image_rect = SampleRect::of_size(tile_samples, tile_samples);

// Rows become columns. It is its own inverse, so it serves both ways.
template <class To, class From, class Convert>
Grid<To> transposed(const Grid<From>& from, const SampleRect& rect, Convert&& convert) {
    Grid<To> to(rect);
    const From* source = from.values().data();
    To* target = to.values().data();
    for (int row = 0; row < tile_samples; ++row) {
        for (int column = 0; column < tile_samples; ++column)
            target[row * tile_samples + column] = convert(source[column * tile_samples + row]);
    }
    return to;
}

}  // namespace

std::string image_name(int index) {
    return index == height_image ? "height" : fmt::format("splat{}", index - first_splat_image);
}

std::pair<int, int> sample_of_pixel(TileKey key, int place) {
    return {key.samples().west + place / tile_samples, key.samples().north + place % tile_samples};
}

Image image_of(const Tile& tile, int index) {
    if (index != height_image) {
        const bool is_absent = index >= image_count(tile) || tile.splats[index - first_splat_image].empty();
        return is_absent ? Image(image_rect)
                         : transposed<Rgba>(tile.splats[index - first_splat_image], image_rect, std::identity{});
    }
    Image joined(image_rect);
    const std::span<const uint16_t> steps = tile.heights.values(), reserved = tile.reserved.values();
    std::ranges::transform(steps, joined.values().begin(), [](uint16_t step) {
        return Rgba{uint8_t(step >> 8), uint8_t(step), default_reserved >> 8, uint8_t(default_reserved)};
    });
    for (size_t sample = 0; sample < reserved.size(); ++sample) {
        joined.values()[sample][2] = uint8_t(reserved[sample] >> 8);
        joined.values()[sample][3] = uint8_t(reserved[sample]);
    }
    return transposed<Rgba>(joined, image_rect, std::identity{});
}

void set_image(Tile& tile, int index, const Image& image) {
    assert(image.rect() == image_rect);
    const SampleRect samples = tile.key.samples();
    if (index == height_image) {
        tile.heights =
            transposed<uint16_t>(image, samples, [](Rgba pixel) { return uint16_t(pixel[0] << 8 | pixel[1]); });
        tile.reserved =
            transposed<uint16_t>(image, samples, [](Rgba pixel) { return uint16_t(pixel[2] << 8 | pixel[3]); });
    } else {
        if (index >= image_count(tile)) tile.splats.resize(index - first_splat_image + 1);
        tile.splats[index - first_splat_image] = transposed<Rgba>(image, samples, std::identity{});
    }
    drop_default_images(tile);
}

std::vector<Image> images_of(const Tile& tile) {
    std::vector<Image> images;
    images.reserve(image_count(tile));
    for (int index = 0; index < image_count(tile); ++index) images.push_back(image_of(tile, index));
    return images;
}

Hash hash_of(std::span<const Image> images) {
    Bytes image_hashes;
    for (const Image& image : images) {
        const Hash hash =
            hash_of({reinterpret_cast<const uint8_t*>(image.values().data()), image.values().size_bytes()});
        std::ranges::copy(hash.bytes, std::back_inserter(image_hashes));
    }
    return hash_of(image_hashes);
}

}  // namespace fellwalk
