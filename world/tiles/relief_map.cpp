#include "world/tiles/relief_map.hpp"

#include <tbb/parallel_for.h>

#include "world/base/maths.hpp"

namespace fellwalk {
namespace {

// About the mean colours of the stock materials.
constexpr std::array<std::array<double, 3>, 4> map_colours{
    {{98, 124, 62}, {134, 116, 90}, {132, 127, 122}, {232, 236, 242}}};
constexpr Rgba nothing{200, 204, 208, 255};

template <class ValueAt>
double bilinear(double x, double z, ValueAt&& value_at) {
    const int west = int(std::floor(x)), north = int(std::floor(z));
    const auto row = [&](int at) { return mix<double>(value_at(west, at), value_at(west + 1, at), x - west); };
    return mix(row(north), row(north + 1), z - north);
}

// (x, z) is in the tile's samples.
Rgba shade(const Tile& tile, double x, double z, double slope_unit) {
    const Heights& heights = tile.heights;
    const auto rise = [&](int dx, int dz) {
        return slope_unit * bilinear(x, z, [&](int at_x, int at_z) {
                   const int span = 2 - int(!heights.rect().contains(at_x - dx, at_z - dz) ||
                                            !heights.rect().contains(at_x + dx, at_z + dz));
                   return double(heights.clamped(at_x + dx, at_z + dz) - heights.clamped(at_x - dx, at_z - dz)) / span;
               });
    };
    const double east = rise(1, 0), south = rise(0, 1);
    const double light =
        0.42 + 0.8 * std::max(0.0, (0.5 * east + 0.5 * south + 0.707) / std::sqrt(1 + east * east + south * south));

    std::array<double, 4> weights{1e-6};  // Where all are zero, material 0 shows.
    for (size_t material = 0; material < weights.size() && !tile.splats.empty() && !tile.splats[0].empty();
         ++material) {
        weights[material] +=
            bilinear(x, z, [&](int at_x, int at_z) { return tile.splats[0].clamped(at_x, at_z)[material]; });
    }
    Rgba pixel{0, 0, 0, 255};
    for (size_t channel = 0; channel < 3; ++channel) {
        double colour = 0;
        for (size_t material = 0; material < weights.size(); ++material)
            colour += weights[material] * map_colours[material][channel];
        pixel[channel] = uint8_t(std::min(255.0, light * colour / (weights[0] + weights[1] + weights[2] + weights[3])));
    }
    return pixel;
}

}  // namespace

Image draw_relief(const TilePyramid& tiles, const Area& area, double pixel_m) {
    const auto pixels = [&](double length_m) { return std::max(1, int(std::lround(length_m / pixel_m))); };
    Image map(SampleRect::of_size(pixels(area.east_m - area.west_m), pixels(area.south_m - area.north_m)), nothing);
    const WorldShape& shape = tiles.shape();
    tbb::parallel_for(0, map.rect().depth(), [&](int row) {
        for (int column = 0; column < map.rect().width(); ++column) {
            const GroundPos place{area.west_m + (column + 0.5) * pixel_m, area.north_m + (row + 0.5) * pixel_m};
            const Tile* tile = shape.extent().contains(place) ? tiles.finest_tile_at(place) : nullptr;
            if (tile == nullptr) continue;
            const double cell_m = shape.cell_m(tile->key.level);
            map(column, row) = shade(*tile, place.x_m / cell_m, place.z_m / cell_m, shape.range.step_m / cell_m);
        }
    });
    return map;
}

}  // namespace fellwalk
