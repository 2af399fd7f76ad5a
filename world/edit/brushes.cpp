#include "world/edit/brushes.hpp"

#include <numeric>

#include "world/base/maths.hpp"
#include "world/edit/image_edit.hpp"
#include "world/edit/planting.hpp"
#include "world/edit/road.hpp"
#include "world/sources/fractal_field.hpp"
#include "world/tiles/surface.hpp"

namespace fellwalk {
namespace {

// The brush's effect on each sample: 1 out to `core`, as a share of the radius, and easing to 0 at the rim.
Grid<float> falloff(const Brush& brush, const SampleRect& rect, double spacing_m, double core) {
    return Grid<float>::from(rect, [&](int x, int z) {
        const double reach = distance_m(brush.at, {x * spacing_m, z * spacing_m}) / brush.radius_m;
        return float(1 - smooth_ramp(core, 1.0, reach));
    });
}

// The mean over `reach` samples each way, along x or z. A running sum makes the cost independent of the reach.
Grid<double> box_blur(const Grid<double>& values, int reach, bool along_x) {
    const SampleRect& rect = values.rect();
    Grid<double> blurred(rect);
    const int dx = along_x ? 1 : 0, dz = 1 - dx;
    for_each_sample(rect, [&](int x, int z) {
        double& mean = blurred(x, z);
        if (rect.contains(x - dx, z - dz)) {
            const double change = values.clamped(x + reach * dx, z + reach * dz) -
                                  values.clamped(x - (reach + 1) * dx, z - (reach + 1) * dz);
            mean = blurred(x - dx, z - dz) + change / (2 * reach + 1);
        } else {
            for (int i = -reach; i <= reach; ++i) mean += values.clamped(x + i * dx, z + i * dz) / (2 * reach + 1);
        }
    });
    return blurred;
}

// Where the brush would take each sample at full effect, in steps.
Grid<double> target_of(const Brush& brush, const Heights& heights, const WorldShape& shape) {
    const SampleRect& rect = heights.rect();
    const double lift = brush.by_m / shape.range.step_m;
    const auto shifted = [&](auto&& by) {
        return Grid<double>::from(rect, [&](int x, int z) { return heights(x, z) + by(x, z); });
    };
    switch (brush.kind) {
        case BrushKind::smooth: {
            const int reach = std::max(1, int(brush.radius_m / shape.spacing_m / 4));
            return box_blur(box_blur(shifted([](int, int) { return 0.0; }), reach, true), reach, false);
        }
        case BrushKind::flatten: {
            const GroundPos centre = shape.extent().nearest(brush.at);
            const double level =
                brush.to_m ? (*brush.to_m - shape.range.low_m) / shape.range.step_m
                           : surface_at(heights, centre.x_m / shape.spacing_m, centre.z_m / shape.spacing_m).height;
            return Grid<double>(rect, level);
        }
        case BrushKind::noise: {
            const Grid<float> noise =
                FractalField{brush.seed, level_for(brush.radius_m / 3, shape.spacing_m), 0.4F, 0.5F}.sample(0, rect);
            return shifted([&](int x, int z) { return lift * std::clamp(noise(x, z), -1.0F, 1.0F); });
        }
        default:
            return shifted([&](int, int) { return brush.kind == BrushKind::lower ? -lift : lift; });
    }
}

Result<> apply(Canvas& canvas, const Brush& brush) {
    const WorldShape& shape = canvas.shape();
    const SampleRect rect = canvas.samples_over(Area::around(brush.at, brush.radius_m + shape.spacing_m));
    if (const Result<> ready = canvas.prepare(rect); !ready) return ready;

    // The core holds the whole cell under the centre, so that the centre moves by the full amount wherever it lies.
    const bool is_dome = brush.kind == BrushKind::raise || brush.kind == BrushKind::lower;
    const double core = std::min(0.99, std::max(is_dome ? 0 : 0.5, 1.42 * shape.spacing_m / brush.radius_m));
    Grid<float> shares = falloff(brush, rect, shape.spacing_m, core);
    for (float& share : shares.values()) share *= float(brush.strength);
    if (brush.kind == BrushKind::paint) {
        return find_material(brush.material, canvas.outdoors()).map([&](int material) {
            paint_material(canvas, material, shares);
        });
    }
    const Heights heights = canvas.heights(rect);
    const Grid<double> target = target_of(brush, heights, shape);
    canvas.set_heights(Heights::from(
        rect, [&](int x, int z) { return canvas.to_step(mix<double>(heights(x, z), target(x, z), shares(x, z))); }));
    return {};
}

Result<> apply(Canvas& canvas, const Stamp& stamp) {
    const WorldShape& shape = canvas.shape();
    const SampleRect rect = canvas.samples_over(Area::around(stamp.at, stamp.radius_m));
    if (const Result<> ready = canvas.prepare(rect); !ready) return ready;

    const SampleRect& picture = stamp.picture.rect();
    const double pixel_m = 2 * stamp.radius_m / std::max(picture.east, picture.south);
    Heights heights = canvas.heights(rect);
    for_each_sample(rect, [&](int x, int z) {
        const double column = (x * shape.spacing_m - stamp.at.x_m) / pixel_m + picture.east / 2.0;
        const double row = (z * shape.spacing_m - stamp.at.z_m) / pixel_m + picture.south / 2.0;
        if (column < 0 || row < 0 || column > picture.east || row > picture.south) return;
        const double grey = surface_at(stamp.picture, column, row).height / max_step;
        heights(x, z) = canvas.to_step(heights(x, z) + grey * stamp.by_m / shape.range.step_m);
    });
    canvas.set_heights(heights);
    return {};
}

Result<> apply(Canvas& canvas, const Road& road) {
    return build_road(canvas, road);
}

}  // namespace

Result<> apply_edit(Canvas& canvas, const Edit& edit) {
    return check_edit(edit, canvas.shape(), canvas.outdoors()).and_then([&] {
        return std::visit([&](const auto& kind) { return apply(canvas, kind); }, edit);
    });
}

void paint_material(Canvas& canvas, int material, const Grid<float>& shares) {
    const SampleRect& rect = shares.rect();
    const size_t own_image = material / 4;
    std::map<size_t, Splat> splats;
    for (size_t image = 0; image < max_splat_images; ++image) {
        if (image == 0 || image == own_image || canvas.has_splat(image, rect))
            splats[image] = canvas.splat(image, rect);
    }
    Splat &first = splats[0], &own = splats[own_image];
    const auto total_at = [&](int x, int z) {
        int total = 0;
        for (const auto& [image, splat] : splats)
            total = std::accumulate(splat(x, z).begin(), splat(x, z).end(), total);
        return total;
    };
    for_each_sample(rect, [&](int x, int z) {
        if (shares(x, z) <= 0) return;
        if (total_at(x, z) == 0) first(x, z)[0] = 255;
        // The other materials shrink in proportion, and the painted one takes what they leave of 255.
        const float kept = (1 - shares(x, z)) * 255 / float(total_at(x, z));
        own(x, z)[material % 4] = 0;
        for (auto& [image, splat] : splats) {
            for (uint8_t& weight : splat(x, z)) weight = uint8_t(float(weight) * kept);
        }
        own(x, z)[material % 4] = uint8_t(255 - total_at(x, z));
    });
    for (const auto& [image, splat] : splats) canvas.set_splat(image, splat);
}

}  // namespace fellwalk
