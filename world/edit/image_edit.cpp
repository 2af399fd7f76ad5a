#include "world/edit/image_edit.hpp"

#include "world/tiles/objects.hpp"

namespace fellwalk {
namespace {

// The level-0 samples between a pixel and the pixels next to it.
struct Footprint {
    int centre_x, centre_z, span;
    SampleRect samples;

    SampleRect centre() const { return {centre_x, centre_z, centre_x, centre_z}; }
    SampleRect nearest() const { return samples.overlap(centre().grown(span / 2)); }

    double share(int x, int z) const {
        return double(span - std::abs(x - centre_x)) * (span - std::abs(z - centre_z)) / span / span;
    }
};

// The change fades out toward the next pixel, so the finer detail between them is kept.
void move_ground(Canvas& canvas, const Footprint& under, Rgba pixel) {
    const Heights old = canvas.heights(under.samples);
    const int change = (pixel[0] << 8 | pixel[1]) - old(under.centre_x, under.centre_z);
    canvas.set_heights(Heights::from(
        under.samples, [&](int x, int z) { return canvas.to_step(old(x, z) + change * under.share(x, z)); }));
    canvas.set_reserved(Grid<uint16_t>(under.centre(), uint16_t(pixel[2] << 8 | pixel[3])));
}

Result<> set_ground_pixel(Canvas& canvas, const ImageEdit& edit, const SampleRect& sample, Rgba pixel) {
    const int span = 1 << edit.key.level;
    const double spacing_m = canvas.shape().spacing_m;
    Footprint under{sample.west * span, sample.north * span, span};
    const Area around = Area::around({under.centre_x * spacing_m, under.centre_z * spacing_m}, span * spacing_m);
    under.samples = canvas.samples_over(around).overlap(under.centre().grown(span - 1));
    if (!under.samples.contains(under.centre_x, under.centre_z)) return {};  // It is padding, beyond the world's edge.
    return canvas.prepare(under.samples).map([&] {
        if (edit.image == height_image) {
            move_ground(canvas, under, pixel);
        } else if (edit.image == water_image) {
            canvas.set_water(Heights(under.nearest(), uint16_t(pixel[0] << 8 | pixel[1])));
        } else {
            canvas.set_splat(edit.image - first_splat_image, Splat(under.nearest(), pixel));
        }
    });
}

Result<> set_pixel(Canvas& canvas, const ImageEdit& edit, const SampleRect& sample, Rgba pixel) {
    if (edit.image != objects_image && edit.image != cover_image) return set_ground_pixel(canvas, edit, sample, pixel);
    const bool is_padding = sample.overlap(canvas.cells_over(canvas.shape().extent())).empty();
    if (edit.image == objects_image && is_padding) return {};
    return canvas.prepare(sample, edit.key.level).map([&] {
        if (edit.image == objects_image) canvas.set_objects(Grid<Rgba>(sample, pixel));
        if (edit.image == cover_image) canvas.set_cover(edit.key.level, Grid<Rgba>(sample, pixel));
    });
}

}  // namespace

Result<> apply(Canvas& canvas, const ImageEdit& edit) {
    for (const auto& [place, pixel] : edit.pixels) {
        const auto [x, z] = sample_of_pixel(edit.key, place, edit.image);
        const Result<> set = set_pixel(canvas, edit, {x, z, x, z}, meant_pixel(edit.image, pixel));
        if (!set) return set;
    }
    return {};
}

}  // namespace fellwalk
