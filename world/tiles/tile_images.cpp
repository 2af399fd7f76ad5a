#include "world/tiles/tile_images.hpp"

#include "world/tiles/objects.hpp"

namespace fellwalk {
namespace {

constexpr SampleRect rect_of_image(int index) {
    return SampleRect::of_size(image_side(index), image_side(index));
}

// Rows become columns. It is its own inverse, so it serves both ways.
template <class To, class From, class Convert = std::identity>
Grid<To> transposed(const Grid<From>& from, const SampleRect& rect, Convert&& convert = {}) {
    Grid<To> to(rect);
    const From* source = from.values().data();
    To* target = to.values().data();
    const int side = rect.width();
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column)
            target[row * side + column] = convert(source[column * side + row]);
    }
    return to;
}

constexpr Rgba pixel_of(uint16_t step, uint16_t reserved = default_reserved) {
    return {uint8_t(step >> 8), uint8_t(step), uint8_t(reserved >> 8), uint8_t(reserved)};
}

constexpr auto step_of = [](Rgba pixel) { return uint16_t(pixel[0] << 8 | pixel[1]); };

Image image_of_steps(const Heights& steps, const Grid<uint16_t>& reserved) {
    Image joined(steps.rect());
    if (reserved.empty()) {
        std::ranges::transform(steps.values(), joined.values().begin(), [](uint16_t step) { return pixel_of(step); });
    } else {
        std::ranges::transform(steps.values(), reserved.values(), joined.values().begin(), pixel_of);
    }
    return transposed<Rgba>(joined, rect_of_image(height_image));
}

bool has_image(const Tile& tile, int index) {
    if (is_splat_image(index)) {
        const auto splat = size_t(index - first_splat_image);
        return splat < tile.splats.size() && !tile.splats[splat].empty();
    }
    return index == height_image || (index == water_image && !tile.water.empty()) ||
           (index == objects_image && !tile.objects.empty()) || (index == cover_image && !tile.cover.empty());
}

Hash hash_of_pixels(const Image& image) {
    return hash_of({reinterpret_cast<const uint8_t*>(image.values().data()), image.values().size_bytes()});
}

void append_hash(Bytes& hashes, int index, const Image& image) {
    hashes.push_back(uint8_t(index));
    std::ranges::copy(hash_of_pixels(image).bytes, std::back_inserter(hashes));
}

}  // namespace

std::string image_name(int index) {
    if (is_splat_image(index)) return fmt::format("splat{}", index - first_splat_image);
    return index == height_image    ? "height"
           : index == water_image   ? "water"
           : index == objects_image ? "objects"
                                    : "cover";
}

std::pair<int, int> sample_of_pixel(TileKey key, int place, int index) {
    return {key.samples().west + place / image_side(index), key.samples().north + place % image_side(index)};
}

Rgba meant_pixel(int index, Rgba pixel) {
    switch (index) {
        case water_image:
            return pixel_of(step_of(pixel));
        case objects_image:
            return Placement::of(pixel).id != 0 ? pixel : Rgba{};
        case cover_image:
            return Cover::of(pixel).density != 0 ? Cover::of(pixel).pixel() : no_cover;
        default:
            return pixel;
    }
}

Image image_of(const Tile& tile, int index) {
    const SampleRect rect = rect_of_image(index);
    if (!has_image(tile, index)) return Image(rect, meant_pixel(index, {}));
    switch (index) {
        case height_image:
            return image_of_steps(tile.heights, tile.reserved);
        case water_image:
            return image_of_steps(tile.water, {});
        case objects_image:
            return transposed<Rgba>(tile.objects, rect);
        case cover_image:
            return transposed<Rgba>(tile.cover, rect);
        default:
            return transposed<Rgba>(tile.splats[index - first_splat_image], rect);
    }
}

void set_image(Tile& tile, int index, const Image& image) {
    assert(image.rect() == rect_of_image(index));
    const SampleRect samples = tile.key.samples();
    switch (index) {
        case height_image:
            tile.heights = transposed<uint16_t>(image, samples, step_of);
            tile.reserved =
                transposed<uint16_t>(image, samples, [](Rgba pixel) { return uint16_t(pixel[2] << 8 | pixel[3]); });
            break;
        case water_image:
            tile.water = transposed<uint16_t>(image, samples, step_of);
            break;
        case objects_image:
            tile.objects = transposed<Rgba>(image, cells_of(tile.key));
            break;
        case cover_image:
            tile.cover = transposed<Rgba>(image, samples);
            break;
        default:
            tile.splats.resize(std::max<size_t>(tile.splats.size(), index - first_splat_image + 1));
            tile.splats[index - first_splat_image] = transposed<Rgba>(image, samples);
    }
    drop_default_images(tile);
}

TileImages images_of(const Tile& tile) {
    TileImages images;
    for (int index = 0; index <= last_image; ++index) {
        if (has_image(tile, index)) images.emplace(index, image_of(tile, index));
    }
    return images;
}

Hash hash_of(const TileImages& images) {
    Bytes hashes;
    for (const auto& [index, image] : images) append_hash(hashes, index, image);
    return hash_of(hashes);
}

// One image at a time, which keeps each in the processor's cache.
Hash hash_of(const Tile& tile) {
    Bytes hashes;
    for (int index = 0; index <= last_image; ++index) {
        if (has_image(tile, index)) append_hash(hashes, index, image_of(tile, index));
    }
    return hash_of(hashes);
}

}  // namespace fellwalk
