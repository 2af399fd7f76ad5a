#include "tools/assets/materials/finish.hpp"

#include <glm/geometric.hpp>

#include "tools/assets/materials/blur.hpp"

namespace fellwalk::materials {
namespace {

constexpr SampleRect texture_rect = SampleRect::of_size(texture_size, texture_size);

template <class T>
Tiling<T, texture_size> halved(const Tiling<T>& canvas) {
    Tiling<T, texture_size> texture;
    for_each_cell<texture_size>([&](int x, int y) {
        texture(x, y) = 0.25F * (canvas(2 * x, 2 * y) + canvas(2 * x + 1, 2 * y) + canvas(2 * x, 2 * y + 1) +
                                 canvas(2 * x + 1, 2 * y + 1));
    });
    return texture;
}

// By rank, so that a blend weight of 30% shows about 30% of any material.
Grid<uint8_t> ranked_heights(const Field& canvas_height) {
    const auto fine = halved(canvas_height);
    const auto broad = blur(fine, texture_size / 12);
    const auto heights = Grid<float>::from(texture_rect, [&](int x, int y) { return fine(x, y) - broad(x, y); });
    std::vector<float> sorted(heights.values().begin(), heights.values().end());
    std::ranges::sort(sorted);
    return Grid<uint8_t>::from(texture_rect, [&](int x, int y) {
        return uint8_t(size_t(std::ranges::lower_bound(sorted, heights(x, y)) - sorted.begin()) * 256 / sorted.size());
    });
}

// Rows run down, and the result's y points up.
glm::vec2 downhill(const Field& height, int x, int y) {
    return 0.5F * glm::vec2(height(x - 1, y) - height(x + 1, y), height(x, y + 1) - height(x, y - 1));
}

}  // namespace

// Unsharp masking of the depth buffer (Luft, Colditz and Deussen, 2006).
void darken_hollows(Canvas& canvas, const Occlusion& occlusion) {
    const Field surroundings = blur(canvas.height, occlusion.radius);
    const float scale = occlusion.strength / float(occlusion.radius);
    for_each_cell([&](int x, int y) {
        // Crests brighten only a little: nothing sees more than the whole sky.
        const float depth = std::max((surroundings(x, y) - canvas.height(x, y)) * scale, -0.1F);
        canvas.colour(x, y) /= 1.0F + depth * occlusion.absorption;
    });
}

Image colour_image(const Painting& painting, Rgba mean) {
    auto colour = halved(painting.canvas.colour);
    // Dividing by the local mean is a high-pass filter: it is blotches that give a repeat away.
    const Colour target = srgb(mean[0], mean[1], mean[2]);
    for (int pass = 0; pass < 2; ++pass) {
        const auto local_mean = blur(colour, painting.finish.blotch_radius);
        for_each_cell<texture_size>([&](int x, int y) { colour(x, y) *= target / local_mean(x, y); });
    }
    const Grid<uint8_t> height = ranked_heights(painting.canvas.height);
    const auto encode = [](float light) { return unit_to_byte(linear_to_srgb(light)); };
    return Image::from(texture_rect, [&](int x, int y) {
        return Rgba{encode(colour(x, y).r), encode(colour(x, y).g), encode(colour(x, y).b), height(x, y)};
    });
}

Image normal_image(const Painting& painting) {
    const Finish& finish = painting.finish;
    const Field& height = painting.canvas.height;
    const Field swell = blur(height, 5);
    Tiling<glm::vec3> canvas_normals;
    for_each_cell([&](int x, int y) {
        const glm::vec2 slope = finish.relief * downhill(height, x, y) + finish.swell * downhill(swell, x, y);
        canvas_normals(x, y) = glm::normalize(glm::vec3(slope, 1));
    });
    const auto normals = halved(canvas_normals);
    // A region that leans one way would show as a blotch under a low sun.
    const auto lean = blur(normals, texture_size / 10);
    const auto polish = halved(painting.canvas.polish);
    return Image::from(texture_rect, [&](int x, int y) {
        const glm::vec3 normal = glm::normalize(normals(x, y) - glm::vec3(lean(x, y).x, lean(x, y).y, 0));
        const glm::vec3 stored = 0.5F * normal + 0.5F;
        return Rgba{unit_to_byte(stored.x), unit_to_byte(stored.y), unit_to_byte(stored.z),
                    unit_to_byte(finish.roughness * (1 - polish(x, y)))};
    });
}

}  // namespace fellwalk::materials
