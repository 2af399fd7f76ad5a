#include "renderer/select/patch.hpp"

#include <glm/common.hpp>

namespace fellwalk {
namespace {

void measure_rises(PatchRelief& relief, const Heights& heights, const SampleRect& rect, float slope_unit) {
    glm::ivec2 least(max_step), greatest(-max_step);
    for_each_sample({rect.west, rect.north, rect.east - 1, rect.south - 1}, [&](int x, int z) {
        const glm::ivec2 rise(heights(x + 1, z) - heights(x, z), heights(x, z + 1) - heights(x, z));
        least = glm::min(least, rise);
        greatest = glm::max(greatest, rise);
    });
    relief.least_rise = glm::vec2(least) * slope_unit;
    relief.greatest_rise = glm::vec2(greatest) * slope_unit;
}

}  // namespace

Area window_of_patch(TileKey patch, const WorldShape& shape) {
    const TileKey tile = tile_of_patch(patch);
    // From indices, so that the sides fall exactly on samples whatever the spacing.
    const int up = tile.level - patch.level;
    const double side = std::ldexp(tile_cells, -up);
    const double west = (patch.x - (tile.x << up)) * side, north = (patch.z - (tile.z << up)) * side;
    const Area origin = shape.area_of(tile), world = shape.extent();
    const double cell_m = shape.cell_m(tile.level);
    return {west, north, std::min(west + side, (world.east_m - origin.west_m) / cell_m),
            std::min(north + side, (world.south_m - origin.north_m) / cell_m)};
}

SampleRect samples_of_patch(TileKey patch, const WorldShape& shape) {
    const Area window = window_of_patch(patch, shape);
    const SampleRect tile = tile_of_patch(patch).samples();
    return {tile.west + int(window.west_m), tile.north + int(window.north_m), tile.west + int(std::ceil(window.east_m)),
            tile.north + int(std::ceil(window.south_m))};
}

PatchRelief measure_patch(TileKey patch, const Tile& tile, const WorldShape& shape) {
    const SampleRect rect = samples_of_patch(patch, shape);
    const double cell_m = shape.cell_m(tile.key.level);
    PatchRelief relief;
    relief.bounds = {shape.area_of(patch).overlap(shape.extent()), shape.range.high_m(), shape.range.low_m};
    relief.stop_error_m = patch.level >= 0 ? tile.stop_errors[patch.quadrant()] * shape.range.step_m : 0;
    measure_rises(relief, tile.heights, rect, float(shape.range.step_m / cell_m));

    const int block = std::max(1, (std::max(rect.width(), rect.depth()) - 1) / PatchRelief::blocks_per_side);
    for (int north = rect.north; north < rect.south; north += block) {
        for (int west = rect.west; west < rect.east; west += block) {
            uint16_t low = max_step, high = 0;
            for_each_sample(rect.overlap({west, north, west + block, north + block}), [&](int x, int z) {
                low = std::min(low, tile.heights(x, z));
                high = std::max(high, tile.heights(x, z));
            });
            const Area area{west * cell_m, north * cell_m, (west + block) * cell_m, (north + block) * cell_m};
            relief.floors.emplace_back(area.overlap(relief.bounds.area), float(shape.range.metres(low)));
            relief.bounds.low_m = std::min(relief.bounds.low_m, shape.range.metres(low) - relief.stop_error_m);
            relief.bounds.high_m = std::max(relief.bounds.high_m, shape.range.metres(high) + relief.stop_error_m);
        }
    }
    return relief;
}

double steepest_view(const PatchRelief& relief, WorldPos eye) {
    const Box& box = relief.bounds;
    const glm::dvec2 from(box.area.west_m - eye.x_m, box.area.north_m - eye.z_m);
    const glm::dvec2 to(box.area.east_m - eye.x_m, box.area.south_m - eye.z_m);
    const glm::dvec2 least = relief.least_rise, greatest = relief.greatest_rise;
    // The eye's height over the plane that touches the ground at a point is its height over the point, plus the
    // plane's rise on the way there.
    const glm::dvec2 rise = glm::max(glm::max(from * least, from * greatest), glm::max(to * least, to * greatest));
    return (eye.y_m - box.low_m + rise.x + rise.y) / std::max(box.distance_m(eye), 1e-3);
}

}  // namespace fellwalk
