#include "world/baking/bake.hpp"

#include "world/baking/baked_mesh.hpp"
#include "world/baking/simplify.hpp"

namespace fellwalk {
namespace {

// A level gives way to the next finer before its cells are 3 pixels wide. Level 0 cannot, so it is seen from nearer.
constexpr double error_cells = 0.5, finest_error_cells = 0.125;

}  // namespace

uint16_t bake_error(const WorldShape& shape, int level) {
    const double error_m = shape.cell_m(level) * (level == 0 ? finest_error_cells : error_cells);
    // Under one step, a mesh would follow the rounding of the heights.
    return uint16_t(std::clamp(error_m / shape.range.step_m, 1.0, double(max_step)));
}

Tile bake(const Tile& tile, uint16_t error) {
    Tile baked = tile;
    baked.mesh = simplify(tile, error);
    baked.heights = heights_of(baked.mesh, tile.key);
    baked.reserved = {};
    for (uint16_t& stop_error : baked.stop_errors) stop_error = uint16_t(std::min(stop_error + error, max_step));
    return baked;
}

}  // namespace fellwalk
