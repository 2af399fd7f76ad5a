#include "renderer/select/patch.hpp"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>

#include "renderer/prepare/water.hpp"

namespace fellwalk {
namespace {

void measure_rises(PatchRelief& relief, const Heights& heights, const SampleRect& rect, double slope_unit) {
    glm::dvec2 sum(0), squares(0);
    const SampleRect cells{rect.west, rect.north, rect.east - 1, rect.south - 1};
    for_each_sample(cells, [&](int x, int z) {
        const glm::dvec2 rise(heights(x + 1, z) - heights(x, z), heights(x, z + 1) - heights(x, z));
        sum += rise;
        squares += rise * rise;
    });
    const glm::dvec2 mean = sum / double(cells.count());
    relief.mean_rise = mean * slope_unit;
    relief.rise_spread = glm::sqrt(glm::max(squares / double(cells.count()) - mean * mean, 0.0)) * slope_unit;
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

SampleRect page_samples(TileKey patch) {
    const int up = tile_of_patch(patch).level - patch.level;
    const auto sample = [&](int index, int texels) { return int((int64_t(index) * tile_cells + texels) >> up); };
    SampleRect rect{sample(patch.x, -page_border - 1), sample(patch.z, -page_border - 1),
                    sample(patch.x + 1, page_border) + 1, sample(patch.z + 1, page_border) + 1};
    // A software renderer compiles a shader again for a texture whose side is a power of two, so these are odd.
    rect.east += 1 - rect.width() % 2;
    rect.south += 1 - rect.depth() % 2;
    return rect;
}

Area page_area(TileKey patch, const WorldShape& shape) {
    const Area ground = shape.area_of(patch);
    const double margin_m = page_margin(patch) * shape.cell_m(patch.level),
                 side_m = page_texels * shape.cell_m(patch.level);
    return {ground.west_m - margin_m, ground.north_m - margin_m, ground.west_m - margin_m + side_m,
            ground.north_m - margin_m + side_m};
}

PatchRelief measure_patch(TileKey patch, const Tile& tile, const WorldShape& shape, uint16_t sea_step) {
    const SampleRect rect = samples_of_patch(patch, shape);
    const double cell_m = shape.cell_m(tile.key.level);
    const Heights surface = surface_heights(tile, rect, sea_step);
    PatchRelief relief;
    relief.bounds = {shape.area_of(patch).overlap(shape.extent()), shape.range.high_m(), shape.range.low_m};
    relief.stop_error_m = patch.level >= 0 ? tile.stop_errors[patch.quadrant()] * shape.range.step_m : 0;
    relief.baked_error_m = tile.mesh.error * shape.range.step_m;
    measure_rises(relief, surface, rect, shape.range.step_m / cell_m);

    const int block = std::max(1, (std::max(rect.width(), rect.depth()) - 1) / PatchRelief::blocks_per_side);
    for (int north = rect.north; north < rect.south; north += block) {
        for (int west = rect.west; west < rect.east; west += block) {
            uint16_t low = max_step, high = 0;
            for_each_sample(rect.overlap({west, north, west + block, north + block}), [&](int x, int z) {
                low = std::min(low, surface(x, z));
                high = std::max(high, surface(x, z));
            });
            const Area area{west * cell_m, north * cell_m, (west + block) * cell_m, (north + block) * cell_m};
            relief.floors.emplace_back(area.overlap(relief.bounds.area), float(shape.range.metres(low)));
            relief.bounds.low_m = std::min(relief.bounds.low_m, shape.range.metres(low) - relief.stop_error_m);
            relief.bounds.high_m = std::max(relief.bounds.high_m, shape.range.metres(high) + relief.stop_error_m);
        }
    }
    return relief;
}

double view_steepness(const PatchRelief& relief, WorldPos eye) {
    const Box& box = relief.bounds;
    const glm::dvec2 to_centre(box.area.centre().x_m - eye.x_m, box.area.centre().z_m - eye.z_m);
    // The eye's height over the plane of the ground there, tipped toward the eye by the slopes' spread.
    const double rise_m = glm::dot(to_centre, relief.mean_rise) + glm::length(to_centre * relief.rise_spread);
    return (eye.y_m - (box.low_m + box.high_m) / 2 + rise_m) / std::max(box.distance_m(eye), 1e-3);
}

}  // namespace fellwalk
