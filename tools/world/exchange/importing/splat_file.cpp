#include "tools/world/exchange/importing/splat_file.hpp"

#include "tools/world/picture_files.hpp"
#include "world/imported/resampling.hpp"

namespace fellwalk {

Result<SplatFile> read_splat_file(const std::string& file) {
    Result<Image> picture = read_picture(file);
    if (!picture) return fail(picture);
    const std::span<Rgba> pixels = picture->values();
    // An editor makes a picture opaque without meaning the fourth material by it.
    const bool is_opaque = std::ranges::all_of(pixels, [](Rgba pixel) { return pixel[3] >= 250; });
    const bool is_full_without_alpha =
        std::ranges::all_of(pixels, [](Rgba pixel) { return std::abs(pixel[0] + pixel[1] + pixel[2] - 255) <= 2; });
    if (!is_opaque && !is_full_without_alpha)
        return SplatFile{std::move(*picture), "The splat map's R, G, B and A weigh materials 0 to 3"};
    for (Rgba& pixel : pixels) pixel[3] = 0;
    return SplatFile{std::move(*picture), "The splat map's R, G and B weigh materials 0 to 2, and its A is no weight"};
}

void store_weights(const ImportedMap& map, Image weights, const BlockSink& sink) {
    for (int level = 0; level <= last_weights_level(map); ++level) {
        if (level > 0) weights = resized(weights, weights_size(map, level), Pixels::data, Edges::clamp);
        for (int channel = 0; channel < 4; ++channel) {
            store_blocks(weight_layer(channel), level,
                         Heights::from(weights.rect(), [&](int x, int z) { return weights(x, z)[channel]; }), sink);
        }
    }
}

}  // namespace fellwalk
