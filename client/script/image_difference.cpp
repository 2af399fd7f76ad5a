#include "client/script/image_difference.hpp"

#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/mat3x3.hpp>

#include "world/base/maths.hpp"

namespace fellwalk {
namespace {

// The sum of four pixels.
glm::ivec3 block_of(const Image& image, int x, int z) {
    glm::ivec3 sum(0);
    for_each_sample({2 * x, 2 * z, 2 * x + 1, 2 * z + 1}, [&](int column, int row) {
        const Rgba pixel = image.clamped(column, row);
        sum += glm::ivec3(pixel[0], pixel[1], pixel[2]);
    });
    return sum;
}

glm::vec3 oklab(glm::ivec3 block) {
    // Written row by row, so the colour multiplies from the left.
    const glm::mat3 to_cones(0.41222147, 0.53633254, 0.05144599, 0.21190350, 0.68069955, 0.10739696, 0.08830246,
                             0.28171884, 0.62997870);
    const glm::mat3 to_lab(0.21045426, 0.79361779, -0.00407205, 1.97799850, -2.42859221, 0.45059371, 0.02590404,
                           0.78277177, -0.80867577);
    return glm::pow(glm::convertSRGBToLinear(glm::vec3(block) / (4 * 255.0F)) * to_cones, glm::vec3(1 / 3.0F)) * to_lab;
}

}  // namespace

Grid<float> perceived_difference(const Image& one, const Image& other) {
    return Grid<float>::from({0, 0, one.rect().east / 2, one.rect().south / 2}, [&](int x, int z) {
        const glm::ivec3 a = block_of(one, x, z), b = block_of(other, x, z), gap = glm::abs(a - b);
        // Within two levels of 255 nothing can be seen, and most of most pictures is.
        return std::max({gap.x, gap.y, gap.z}) <= 8 ? 0 : glm::distance(oklab(a), oklab(b));
    });
}

double visible_percent(const Grid<float>& difference) {
    const auto visible =
        std::ranges::count_if(difference.values(), [](float value) { return value > visible_difference; });
    return 100.0 * double(visible) / double(difference.values().size());
}

Image difference_picture(const Image& picture, const Grid<float>& difference) {
    return Image::from(picture.rect(), [&](int x, int z) {
        const float grey = 150 + float(picture(x, z)[1]) / 3,
                    red = ramp(visible_difference / 4, visible_difference, difference(x / 2, z / 2));
        return Rgba{uint8_t(mix(grey, 255.0F, red)), uint8_t(mix(grey, 0.0F, red)), uint8_t(mix(grey, 0.0F, red)), 255};
    });
}

}  // namespace fellwalk
