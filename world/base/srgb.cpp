#include "world/base/srgb.hpp"

namespace fellwalk {

Rgba mean_colour(const Image& image) {
    Rgba mean{0, 0, 0, 255};
    for (int channel = 0; channel < 3; ++channel) {
        std::array<int, 256> counts{};
        for (const Rgba& pixel : image.values()) ++counts[pixel[channel]];
        float light = 0;
        for (int value = 0; value < 256; ++value) light += float(counts[value]) * srgb_to_linear(float(value) / 255);
        mean[channel] = unit_to_byte(linear_to_srgb(light / float(image.values().size())));
    }
    return mean;
}

}  // namespace fellwalk
