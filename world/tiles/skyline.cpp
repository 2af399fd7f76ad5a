#include "world/tiles/skyline.hpp"

#include <limits>

#include "world/tiles/surface.hpp"

namespace fellwalk {
namespace {

constexpr int block_cells = 8;

}  // namespace

Skyline::Skyline(const WorldShape& shape, WorldPos eye, double view_distance_m)
    : shape_(shape), eye_(eye), view_distance_m_(view_distance_m) {
    tangents_.fill(-std::numeric_limits<float>::infinity());
}

// Calls visit(bearing slot, rise from the eye, distance) for the samples in view.
template <class Visit>
void Skyline::for_each_sight(const Tile& tile, const SampleRect& samples, int stride, Visit&& visit) const {
    const double cell_m = shape_.cell_m(tile.key.level);
    const Area world = shape_.extent();
    for (int z = samples.north; z <= samples.south && z * cell_m <= world.south_m; z += stride) {
        for (int x = samples.west; x <= samples.east && x * cell_m <= world.east_m; x += stride) {
            const auto east_m = float(x * cell_m - eye_.x_m), south_m = float(z * cell_m - eye_.z_m);
            const float distance_m = std::sqrt(east_m * east_m + south_m * south_m);
            if (distance_m == 0 || distance_m > view_distance_m_) continue;
            visit(size_t(pseudo_bearing(east_m, south_m) * bearing_count) % bearing_count,
                  float(shape_.range.metres(tile.heights(x, z)) - eye_.y_m), distance_m);
        }
    }
}

void Skyline::add(const Tile& tile, int quadrant) {
    const TileKey child = tile.key.child(quadrant);
    // About one sample to a bearing is enough.
    const double cells_away = shape_.area_of(child).distance_m(eye_.ground()) / shape_.cell_m(tile.key.level);
    for_each_sight(tile, child.samples_in_parent(), 1 + int(std::min(cells_away, 1e3) * 6 / bearing_count),
                   [&](size_t slot, float rise_m, float distance_m) {
                       tangents_[slot] = std::max(tangents_[slot], rise_m / distance_m);
                   });
}

bool Skyline::could_be_moved_by(const Tile& tile, int quadrant, double radians) const {
    const SampleRect samples = tile.key.child(quadrant).samples_in_parent();
    // The stated error is the worst in the quadrant. Each block is taken to have its share, by its own roughness.
    const double error_m_per_step =
        tile.stop_errors[quadrant] * shape_.range.step_m / std::max(1, displacement_from_parent(tile.heights, samples));
    bool moved = false;
    for_each_sample(
        SampleRect::of_size(tile_cells / 2 / block_cells, tile_cells / 2 / block_cells), [&](int across, int down) {
            const int west = samples.west + across * block_cells, north = samples.north + down * block_cells;
            const SampleRect block{west, north, west + block_cells, north + block_cells};
            const double error_m = error_m_per_step * std::max(1, displacement_from_parent(tile.heights, block));
            // A sample on the outline passes this too if its error is large, so land that may fall is caught as well.
            for_each_sight(tile, block, 1, [&](size_t slot, float rise_m, float distance_m) {
                moved |= (rise_m + error_m) / distance_m > tangents_[slot] + radians;
            });
        });
    return moved;
}

}  // namespace fellwalk
