#include "tools/world/material_files.hpp"

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <cmath>

#include "tools/world/picture_files.hpp"
#include "world/base/maths.hpp"
#include "world/base/srgb.hpp"

namespace fellwalk {
namespace {

using Channel = Grid<uint8_t>;

constexpr uint8_t default_roughness = 230;

Channel brightness_of(const Image& image) {
    return Channel::from(image.rect(), [&](int x, int y) {
        const Rgba& pixel = image(x, y);
        return uint8_t((54 * pixel[0] + 183 * pixel[1] + 19 * pixel[2]) / 256);  // Rec. 709's weights.
    });
}

// Bright grains stand high. Centred and spread, so that a dark material is not always buried by a pale one.
Channel height_from_colour(const Image& colour) {
    Channel height = brightness_of(colour);
    const auto count = double(height.values().size());
    double mean = 0;
    for (const uint8_t value : height.values()) mean += value / count;
    double variance = 0;
    for (const uint8_t value : height.values()) variance += squared(value - mean) / count;
    // The floor keeps the noise in a plain picture from becoming relief.
    const double range = 5 * std::max(std::sqrt(variance), 12.0);
    for (uint8_t& value : height.values()) value = unit_to_byte(float(0.5 + (value - mean) / range));
    return height;
}

Image normals_from_height(const Channel& height) {
    constexpr float relief_pixels = 3;  // From the lowest height to the highest.
    const int columns = height.rect().width();
    const int rows = height.rect().depth();
    const auto at = [&](int x, int y) {
        return relief_pixels / 255 * float(height((x + columns) % columns, (y + rows) % rows));
    };
    return Image::from(height.rect(), [&](int x, int y) {
        const glm::vec3 normal(at(x - 1, y) - at(x + 1, y), at(x, y + 1) - at(x, y - 1), 2);
        const glm::vec3 stored = 0.5F * glm::normalize(normal) + 0.5F;
        return Rgba{unit_to_byte(stored.x), unit_to_byte(stored.y), unit_to_byte(stored.z), 255};
    });
}

// An empty path gives an empty image.
Result<Image> read_map(const std::filesystem::path& path, const SampleRect& size) {
    if (path.empty()) return Image();
    return read_picture(path).map([&](const Image& map) { return resized(map, size, Pixels::data, Edges::wrap); });
}

Bytes png_with_alpha(Image image, const Channel& alpha) {
    for_each_sample(image.rect(), [&](int x, int y) { image(x, y)[3] = alpha(x, y); });
    return encode_png(image);
}

}  // namespace

Result<SurfaceFiles> read_surface(const SurfacePaths& paths) {
    if (paths.colour.empty()) return fail("a material needs a colour picture");
    const Result<Image> colour = read_picture(paths.colour).map([](const Image& picture) {
        return resized(picture, size_within(picture.rect(), max_surface_side), Pixels::srgb, Edges::wrap);
    });
    if (!colour) return fail(colour);
    const SampleRect& size = colour->rect();
    const Result<Image> normal_map = read_map(paths.normals, size);
    if (!normal_map) return fail(normal_map);
    const Result<Image> roughness_map = read_map(paths.roughness, size);
    if (!roughness_map) return fail(roughness_map);
    const Result<Image> height_map = read_map(paths.height, size);
    if (!height_map) return fail(height_map);

    const Channel height = height_map->empty() ? height_from_colour(*colour) : brightness_of(*height_map);
    const Channel roughness = roughness_map->empty() ? Channel(size, default_roughness) : brightness_of(*roughness_map);
    return SurfaceFiles{
        .image = png_with_alpha(*colour, height),
        .normals = png_with_alpha(normal_map->empty() ? normals_from_height(height) : *normal_map, roughness),
        .mean = mean_colour(*colour)};
}

Result<Bytes> read_picture_as_png(const std::filesystem::path& path, int max_side) {
    return read_picture(path).map([&](const Image& picture) {
        return encode_png(resized(picture, size_within(picture.rect(), max_side), Pixels::srgb, Edges::clamp));
    });
}

}  // namespace fellwalk
