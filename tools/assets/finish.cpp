#include "tools/assets/finish.hpp"

#include "tools/assets/blur.hpp"

namespace fellwalk {

Texture finish_texture(const Canvas& canvas, Colour mean) {
    Texture texture;
    for_each_cell<texture_size>([&](int x, int y) {
        texture(x, y) = 0.25F * (canvas.colour(2 * x, 2 * y) + canvas.colour(2 * x + 1, 2 * y) +
                                 canvas.colour(2 * x, 2 * y + 1) + canvas.colour(2 * x + 1, 2 * y + 1));
    });
    // Dividing by the local mean is a high-pass filter. Two passes at this radius keep about a tenth of the
    // amplitude at 3 cycles per tile, and most of it from 7 cycles up.
    for (int pass = 0; pass < 2; ++pass) {
        const Texture local_mean = blur(texture, texture_size / 18);
        for_each_cell<texture_size>([&](int x, int y) { texture(x, y) *= mean / local_mean(x, y); });
    }
    return texture;
}

}  // namespace fellwalk
