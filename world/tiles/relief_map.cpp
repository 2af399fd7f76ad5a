#include "world/tiles/relief_map.hpp"

#include <tbb/parallel_for.h>

#include "world/base/maths.hpp"
#include "world/tiles/objects.hpp"

namespace fellwalk {
namespace {

using Colour = std::array<double, 3>;

constexpr Rgba nothing{200, 204, 208, 255}, shallows{96, 158, 176, 255};
constexpr Rgba needles{38, 72, 46, 255}, leaves{62, 104, 44, 255}, other_object{170, 166, 160, 255};
constexpr double clear_depth_m = 12;  // Water this deep is halfway to its own colour.
constexpr uint8_t most_cover = 255;   // Where cells are wide, any forest has more trees than can be counted.
constexpr double crown_m = 2.6, thing_m = 0.9;

void tint(Colour& colour, Rgba with, double amount) {
    for (size_t channel = 0; channel < colour.size(); ++channel)
        colour[channel] = mix<double>(colour[channel], with[channel], amount);
}

struct Symbol {
    Rgba colour;
    double radius_m;
};

Symbol symbol_of(uint16_t id) {
    switch (StockObject(id)) {
        case StockObject::spruce:
        case StockObject::pine:
            return {needles, crown_m};
        case StockObject::oak:
        case StockObject::birch:
            return {leaves, crown_m};
        case StockObject::bush:
        case StockObject::cactus:
            return {leaves, thing_m};
        default:
            return {other_object, thing_m};
    }
}

// One point of one tile.
class Spot {
public:
    Spot(const Tile& tile, const WorldShape& shape, GroundPos place)
        : tile_(tile),
          shape_(shape),
          cell_m_(shape.cell_m(tile.key.level)),
          x_(place.x_m / cell_m_),
          z_(place.z_m / cell_m_) {}

    Rgba pixel(const Outdoors& outdoors) const {
        Colour colour = ground_colour(outdoors);
        add_forest(colour);
        add_objects(colour);
        const double lit = light();
        for (double& channel : colour) channel = std::min(255.0, channel * lit);
        add_water(colour, outdoors);
        return {uint8_t(colour[0]), uint8_t(colour[1]), uint8_t(colour[2]), 255};
    }

private:
    // Calls visit(x, z, weight) for the four samples around.
    template <class Visit>
    void for_each_corner(Visit&& visit) const {
        const SampleRect rect = tile_.heights.rect();
        const int west = std::clamp(int(std::floor(x_)), rect.west, rect.east - 1);
        const int north = std::clamp(int(std::floor(z_)), rect.north, rect.south - 1);
        for_each_sample({west, north, west + 1, north + 1},
                        [&](int x, int z) { visit(x, z, (1 - std::abs(x_ - x)) * (1 - std::abs(z_ - z))); });
    }

    double light() const {
        const Heights& heights = tile_.heights;
        double east = 0, south = 0;
        for_each_corner([&](int x, int z, double weight) {
            const auto rise = [&](int dx, int dz) {
                const int span =
                    int(heights.rect().contains(x - dx, z - dz)) + int(heights.rect().contains(x + dx, z + dz));
                return (heights.clamped(x + dx, z + dz) - heights.clamped(x - dx, z - dz)) * shape_.range.step_m /
                       (span * cell_m_);
            };
            east += weight * rise(1, 0);
            south += weight * rise(0, 1);
        });
        return 0.45 +
               0.85 * std::max(0.0, (0.5 * east + 0.5 * south + 0.707) / std::sqrt(1 + east * east + south * south));
    }

    Colour ground_colour(const Outdoors& outdoors) const {
        Colour colour{};
        double total = 1e-6;
        tint(colour, outdoors.materials[0].mean, 1);  // It shows where every weight is zero.
        for (size_t material = 0; material < std::min(outdoors.materials.size(), 4 * tile_.splats.size()); ++material) {
            const Splat& splat = tile_.splats[material / 4];
            if (splat.empty()) continue;
            double sum = 0;
            for_each_corner([&](int x, int z, double weight) { sum += weight * splat(x, z)[material % 4]; });
            total += sum;
            tint(colour, outdoors.materials[material].mean, sum / total);
        }
        return colour;
    }

    void add_forest(Colour& colour) const {
        if (tile_.cover.empty()) return;
        Colour forested{};
        for_each_corner([&](int x, int z, double weight) {
            const Cover cover = Cover::of(tile_.cover(x, z));
            const Symbol symbol = symbol_of(cover.kind);
            const double crowns =
                cover.density * squared(2.5 * symbol.radius_m / shape_.spacing_m) / Cover::counted_cells;
            Colour corner = colour;
            tint(corner, symbol.colour, cover.density == most_cover ? 0.9 : std::min(crowns, 0.9));
            for (size_t channel = 0; channel < corner.size(); ++channel) forested[channel] += weight * corner[channel];
        });
        colour = forested;
    }

    void add_objects(Colour& colour) const {
        const int column = int(std::floor(x_)), row = int(std::floor(z_)), reach = int(std::lround(crown_m / cell_m_));
        for_each_sample(
            SampleRect{column, row, column, row}.grown(reach).overlap(tile_.objects.rect()), [&](int x, int z) {
                const uint16_t id = Placement::of(tile_.objects(x, z)).id;
                if (id == 0) return;
                const Symbol symbol = symbol_of(id);
                if (squared(x + 0.5 - x_) + squared(z + 0.5 - z_) < squared(std::max(0.7, symbol.radius_m / cell_m_)))
                    tint(colour, symbol.colour, 0.85);
            });
    }

    void add_water(Colour& colour, const Outdoors& outdoors) const {
        double wet = 0, depth_m = 0;
        for_each_corner([&](int x, int z, double weight) {
            const double ground_m = shape_.range.metres(tile_.heights(x, z));
            const double fresh_m = tile_.water.empty() ? ground_m : shape_.range.metres(tile_.water(x, z));
            const double here_m = std::max(fresh_m, outdoors.sea_level_m.value_or(ground_m)) - ground_m;
            wet += here_m > 0 ? weight : 0;
            depth_m += weight * std::max(0.0, here_m);
        });
        tint(colour, shallows, wet);
        tint(colour, outdoors.water_colour, depth_m / (depth_m + clear_depth_m));
    }

    const Tile& tile_;
    const WorldShape& shape_;
    double cell_m_;
    double x_, z_;  // In the tile's samples.
};

}  // namespace

Image draw_relief(const TilePyramid& tiles, const Area& area, double pixel_m, const Outdoors& outdoors) {
    const auto pixels = [&](double length_m) { return std::max(1, int(std::lround(length_m / pixel_m))); };
    Image map(SampleRect::of_size(pixels(area.east_m - area.west_m), pixels(area.south_m - area.north_m)), nothing);
    const WorldShape& shape = tiles.shape();
    tbb::parallel_for(0, map.rect().depth(), [&](int row) {
        for (int column = 0; column < map.rect().width(); ++column) {
            const GroundPos place{area.west_m + (column + 0.5) * pixel_m, area.north_m + (row + 0.5) * pixel_m};
            const Tile* tile = shape.extent().contains(place) ? tiles.finest_tile_at(place) : nullptr;
            if (tile != nullptr) map(column, row) = Spot(*tile, shape, place).pixel(outdoors);
        }
    });
    return map;
}

int level_for_pixels(const WorldShape& shape, double pixel_m) {
    int level = 0;
    while (level < shape.top_level() && shape.cell_m(level + 1) <= pixel_m) ++level;
    return level;
}

}  // namespace fellwalk
