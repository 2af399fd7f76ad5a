#include "renderer/prepare/grass.hpp"

#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

#include "renderer/prepare/noise_images.hpp"
#include "world/base/maths.hpp"
#include "world/tiles/surface.hpp"

namespace fellwalk {
namespace {

constexpr double square_m = 0.5;
constexpr int max_per_square = 64, blades_per_tuft = 4;

float lushness_at(const Tile& tile, int x, int z, const std::vector<TerrainMaterial>& materials) {
    double lush = 0, total = 0;
    for (size_t material = 0; material < std::min(materials.size(), 4 * tile.splats.size()); ++material) {
        const Splat& splat = tile.splats[material / 4];
        const int weight = splat.empty() ? 0 : splat.clamped(x, z)[material % 4];
        lush += weight * materials[material].grass;
        total += weight;
    }
    return float(total > 0 ? lush / total : materials[0].grass);
}

float reach_of(float number) {
    return 1 / std::sqrt(number + 1);
}

void add_blade(std::vector<BladeVertex>& blades, glm::vec3 root, int number, glm::vec4 luck) {
    const float reach = reach_of(float(number) + luck.w);
    // The few that show from afar are wider, so that the sward looks as thick there.
    const float half_width_m = 0.008F + 0.04F * reach * reach,
                height_m = mix(0.09F, 0.26F, luck.x * luck.x) + 0.06F * reach;
    const glm::vec3 across(std::cos(glm::two_pi<float>() * luck.y), 0, std::sin(glm::two_pi<float>() * luck.y));
    const glm::vec3 tip = height_m * (glm::vec3(0, 1, 0) + 1.1F * luck.z * glm::vec3(-across.z, 0, across.x)),
                    sunk(0, -0.02F, 0);
    for (const glm::vec3 offset : {sunk - half_width_m * across, sunk + half_width_m * across, tip})
        blades.push_back({root, offset, reach, luck.w});
}

}  // namespace

int blades_per_square(double share_of_distance) {
    return int(std::bit_ceil(
        unsigned(std::clamp(1 / squared(std::max(share_of_distance, 0.01)), 1.0, double(max_per_square)))));
}

std::vector<BladeVertex> grow_grass(TileKey patch, int per_square, const TilePyramid& tiles, const Scenery& scenery) {
    const WorldShape& shape = tiles.shape();
    const Tile& tile = *tiles.find(tile_of_patch(patch))->tile;
    const Area area = shape.area_of(patch).overlap(shape.extent());
    const auto square_at = [](double m) { return int(std::floor(m / square_m)); };
    const SampleRect squares{square_at(area.west_m), square_at(area.north_m), square_at(area.east_m - 1e-6),
                             square_at(area.south_m - 1e-6)};
    const double cell_m = shape.cell_m(tile.key.level);
    const auto sample_at = [&](int square) { return int(std::lround((square + 0.5) * square_m / cell_m)); };
    const uint16_t sea_step = scenery.sea_step(shape.range);
    const auto lushness = Grid<float>::from(squares, [&](int across, int down) {
        const int x = sample_at(across), z = sample_at(down);
        const bool is_flooded =
            tile.heights.clamped(x, z) <= std::max(sea_step, tile.water.empty() ? sea_step : tile.water.clamped(x, z));
        return is_flooded ? 0 : lushness_at(tile, x, z, scenery.outdoors().materials);
    });

    std::vector<BladeVertex> blades;
    for (int number = 0; number < per_square; ++number) {
        for_each_sample(squares, [&](int across, int down) {
            const glm::vec4 tuft = luck_at(across, down, uint32_t(number / blades_per_tuft));
            const GroundPos place{(across + double(tuft.x)) * square_m, (down + double(tuft.y)) * square_m};
            if (tuft.z >= squared(lushness(across, down)) || !area.contains(place)) return;
            const double step = surface_at(tile.heights, place.x_m / cell_m, place.z_m / cell_m).height;
            add_blade(blades, {place.x_m - area.west_m, shape.range.metres(step), place.z_m - area.north_m}, number,
                      luck_at(down, across, uint32_t(number)));
        });
    }
    return blades;
}

}  // namespace fellwalk
