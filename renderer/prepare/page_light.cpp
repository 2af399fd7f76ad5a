#include "renderer/prepare/page_light.hpp"

#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include "renderer/prepare/land_light.hpp"
#include "renderer/prepare/water.hpp"
#include "world/tiles/surface.hpp"

namespace fellwalk {
namespace {

constexpr double finest_dapple_m = 0.12;  // Shadows are softer than this.

Image paint_canopy(const Image& cover, const WorldShape& shape, const Scenery& scenery) {
    Rgba last = no_cover, painted{};
    return Image::from(cover.rect(), [&](int x, int z) {
        if (std::exchange(last, cover(x, z)) == cover(x, z)) return painted;
        const Cover here = Cover::of(last);
        const ModelShape* model = here.density > 0 ? scenery.shape_of(here.kind) : nullptr;
        if (model == nullptr || !model->natural) return painted = {};
        // From a low angle, an object hides far more ground than it stands on. The greatest count means a full forest.
        const double hidden_m2 = 1.6 * model->radius_m * (model->high_m + model->radius_m);
        const auto hidden =
            float(255 * (1 - std::exp(-here.density * hidden_m2 /
                                      (Cover::counted_cells * (here.density < 255 ? squared(shape.spacing_m) : 1)))));
        const glm::vec3 colour = hidden * model->mean;
        return painted = {uint8_t(colour.r), uint8_t(colour.g), uint8_t(colour.b), uint8_t(hidden)};
    });
}

Grid<float> dapple(TileKey patch, const Heights& heights, const TilePyramid& tiles, const Scenery& scenery,
                   Silhouettes& silhouettes) {
    const WorldShape& shape = tiles.shape();
    const Area area = page_area(patch, shape);
    const SampleRect casting = ObjectShadows::casting_cells(heights.rect(), silhouettes.axes()[2], shape, scenery);
    const ObjectShadows shadows(objects_in(casting, {area.west_m, area.north_m}, tiles, scenery), silhouettes);
    if (shadows.empty()) return {};

    const double side_m = area.east_m - area.west_m;
    const int side = 2 * std::clamp(int(side_m / finest_dapple_m / 2), 4, page_texels / 4);
    return Grid<float>::from(SampleRect::of_size(side + 1, side + 1), [&](int column, int row) {
        const double east_m = column * side_m / side, south_m = row * side_m / side;
        const double step =
            surface_at(heights, (area.west_m + east_m) / shape.spacing_m, (area.north_m + south_m) / shape.spacing_m)
                .height;
        return shadows.light_at({east_m + 1e-4, shape.range.metres(step), south_m});
    });
}

}  // namespace

PageLight light_page(TileKey patch, const Heights& heights, const TilePyramid& tiles, const Scenery& scenery,
                     Silhouettes& silhouettes) {
    const WorldShape& shape = tiles.shape();
    const SampleRect& rect = heights.rect();
    const int level = tile_of_patch(patch).level;
    const LandLight light = light_land(tiles, level, rect, silhouettes.axes()[2]);
    WaterSource water = gather_water(tiles, level, heights, scenery.sea_step(shape.range));

    PageLight page{.flow = std::move(water.flow),
                   .base_m = shape.range.metres(heights.values()[0]),
                   .is_wet = !water.depth_m.empty()};
    page.land = Grid<glm::vec4>::from(rect, [&](int x, int z) {
        const double height_m = shape.range.metres(heights(x, z));
        const float depth_m = page.is_wet ? water.depth_m(x, z) : 0;
        return glm::vec4(height_m - page.base_m, depth_m, light.sun(x, z, float(height_m) + std::max(depth_m, 0.0F)),
                         light.sky(x, z));
    });
    if (level == 0) {
        page.dappling = dapple(patch, heights, tiles, scenery, silhouettes);
    } else {
        page.canopy = paint_canopy(gather(tiles, level, rect, &Tile::cover), shape, scenery);
    }
    return page;
}

SamplesVersion page_light_version(TileKey patch, const TilePyramid& tiles, const Scenery& scenery, glm::vec3 to_light) {
    const int level = tile_of_patch(patch).level;
    SamplesVersion version = land_light_version(tiles, level, page_samples(patch), to_light);
    if (level == 0)
        version.add(tiles, 0, ObjectShadows::casting_cells(page_samples(patch), to_light, tiles.shape(), scenery));
    return version;
}

}  // namespace fellwalk
