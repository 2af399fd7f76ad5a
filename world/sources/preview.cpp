#include "world/sources/preview.hpp"

#include <tbb/parallel_for.h>

#include "world/sources/highlands/fields.hpp"
#include "world/tiles/relief_map.hpp"

namespace fellwalk {

Area preview_area(const WorldShape& shape) {
    return shape.size ? shape.extent() : Area::around({}, landmass_m / 2.0);
}

Image draw_preview(const Source& source, const Area& area, int size_px) {
    const WorldShape& shape = source.shape();
    const double pixel_m = std::max(area.east_m - area.west_m, area.south_m - area.north_m) / size_px;
    const int level = level_for_pixels(shape, pixel_m);
    const SampleRect wanted = shape.tiles_over(area, level);
    Grid<TilePtr> made(wanted);
    // In blocks, so that a landmass is done with before the next is eroded.
    constexpr int block = 4;
    for (int north = wanted.north; north <= wanted.south; north += block) {
        tbb::parallel_for(wanted.west, wanted.east + 1, [&](int x) {
            for (int z = north; z < north + block && z <= wanted.south; ++z)
                made(x, z) = std::make_shared<const Tile>(make_tile(source, {level, x, z}));
        });
    }
    TilePyramid tiles(shape);
    for (const TilePtr& tile : made.values()) tiles.insert(tile);
    Outdoors outdoors = stock_outdoors();
    outdoors.sea_level_m = source.sea_level_m();
    return draw_relief(tiles, area, pixel_m, outdoors);
}

Result<Image> draw_preview(const GeneratorChoice& choice, int size_px) {
    return make_generator(choice).map([&](const Generator& generator) {
        return draw_preview(*generator.source, preview_area(generator.source->shape()), size_px);
    });
}

}  // namespace fellwalk
