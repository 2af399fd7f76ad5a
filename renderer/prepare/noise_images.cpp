#include "renderer/prepare/noise_images.hpp"

#include <glm/gtc/constants.hpp>

#include <cmath>
#include <vector>

#include "world/base/maths.hpp"
#include "world/base/srgb.hpp"
#include "world/sources/fractal_field.hpp"

namespace fellwalk {
namespace {

// Fading each side into the other makes it tile. `side` is a power of two.
Grid<float> tiling_noise(const FractalField& field, int side) {
    const Grid<float> twice = field.sample(0, SampleRect::of_size(2 * side, 2 * side));
    std::vector<float> fades(side + 1);
    for (int at = 0; at <= side; ++at) fades[at] = std::sin(glm::half_pi<float>() * float(at) / float(side));
    return Grid<float>::from(SampleRect::of_size(side, side), [&](int x, int z) {
        const auto row = [&](int at) { return fades[x] * twice(x, at) + fades[side - x] * twice(x + side, at); };
        return fades[z] * row(z) + fades[side - z] * row(z + side);
    });
}

uint8_t byte_of(float value, float reach) {
    return unit_to_byte(ramp(-reach, reach, value));
}

glm::vec2 rise_across(const Grid<float>& tiling, int x, int z, int reach) {
    const int last = tiling.rect().east;
    return {tiling((x + reach) & last, z) - tiling((x - reach) & last, z),
            tiling(x, (z + reach) & last) - tiling(x, (z - reach) & last)};
}

}  // namespace

Image make_mottle() {
    constexpr int side = 256;
    const Grid<float> red = tiling_noise({1, 4, 0.8F, 0.8F}, side), green = tiling_noise({2, 5, 0.7F, 0.75F}, side);
    return Image::from(red.rect(), [&](int x, int z) {
        return Rgba{byte_of(red(x, z), 2), byte_of(green(x, z), 2), 0, 255};
    });
}

Image make_clouds() {
    const Grid<float> thickness = tiling_noise({5, 5, 0.5F, 0.56F}, 512);
    return Image::from(thickness.rect(), [&](int x, int z) {
        const glm::vec2 rise = rise_across(thickness, x, z, 3);
        return Rgba{byte_of(thickness(x, z), 1.7F), byte_of(rise.x, 1), byte_of(rise.y, 1), 255};
    });
}

Image make_ripples() {
    const Grid<float> height = tiling_noise({7, 4, 0.42F, 0.3F}, 256);
    return Image::from(height.rect(), [&](int x, int z) {
        const glm::vec2 rise = rise_across(height, x, z, 1);
        return Rgba{byte_of(-rise.x, 0.6F), byte_of(rise.y, 0.6F), 255, 255};
    });
}

glm::vec4 luck_at(int x, int z, uint32_t purpose) {
    const uint32_t bits = derive_seed(uint64_t{uint32_t(x)} << 32 | uint32_t(z), purpose);
    return glm::vec4(bits & 255, bits >> 8 & 255, bits >> 16 & 255, bits >> 24) / 256.0F;
}

}  // namespace fellwalk
