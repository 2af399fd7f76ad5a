#include "world/sources/planting.hpp"

#include "world/outdoors/stock.hpp"
#include "world/sources/noise.hpp"
#include "world/tiles/objects.hpp"

namespace fellwalk {
namespace {

using enum StockObject;

// The ground is divided into square plots, each with at most one object, so that none crowds another.
constexpr double plot_m = 6;
constexpr float least_freeboard_m = 0.15F;

int plot_cells(double spacing_m) {
    return std::max(1, int(std::lround(plot_m / spacing_m)));
}

// The share of plots that hold a tree in a full forest.
double full_stocking(double spacing_m) {
    return std::min(1.0, squared(plot_cells(spacing_m) * spacing_m) / ground_per_tree_m2);
}

// A stream of random numbers for one plot.
struct Dice {
    uint32_t state;

    uint32_t bits() { return scramble(state += 0x9e3779b9U); }
    int below(int limit) { return int(bits() % uint32_t(limit)); }
    float share() { return float(bits() >> 8) * 0x1p-24F; }
};

// Broad leaves below and needles above, with pine where it is dry. `whim` mixes the kinds where they meet.
StockObject tree_at(const Habitat& habitat, int x, int z, float whim) {
    const float stand = habitat.stands(x, z) + whim;
    const float warmth = -habitat.altitude(x, z) - 0.6F * stand;
    if (warmth > 2.7F) return stand > 0.1F || whim > 0.35F ? birch : oak;
    if (warmth > 1.1F && whim > 0.45F) return birch;
    return habitat.moisture(x, z) + 0.15F * stand < 0.47F ? pine : spruce;
}

std::optional<StockObject> object_at(const Habitat& habitat, int x, int z, float stocking, Dice& dice) {
    const float freeboard_m = habitat.freeboard_m(x, z), altitude = habitat.altitude(x, z);
    if (freeboard_m < least_freeboard_m || habitat.rock(x, z) > 0.5F || habitat.snow(x, z) > 0.5F) return std::nullopt;
    const float forest = habitat.forest(x, z), scree = habitat.scree(x, z), moisture = habitat.moisture(x, z);
    const float soil = (1 - scree) * (1 - habitat.rock(x, z));
    const float green = soil * (1 - habitat.sand(x, z)) * (1 - ramp(-0.9F, -0.6F, altitude));
    const float riverside = (1 - ramp(0.4F, 0.7F, freeboard_m)) * (1 - habitat.sand(x, z));
    const float stony = std::max({scree, riverside, 0.25F * habitat.heath(x, z), 0.12F * forest, 0.03F});
    const float desert = soil * (1 - ramp(0.15F, 0.28F, moisture)) * (1 - ramp(-2.0F, -1.5F, altitude));
    const float lone_trees = 0.005F * green * ramp(0.25F, 0.5F, moisture) * float(altitude < -0.9F);

    float roll = dice.share() / stocking;
    const auto happens = [&](float chance) { return (roll -= chance) < 0; };
    if (happens(std::max(forest, lone_trees))) {
        const float whim = dice.share();
        return tree_at(habitat, x, z, 0.7F * (whim - dice.share()));
    }
    // Bushes fringe the forests and the water.
    if (happens(green * (0.006F + 0.6F * forest * (1 - forest) + 0.04F * forest + 0.1F * riverside))) return bush;
    if (happens(0.012F * desert)) return cactus;
    if (happens(0.006F * desert)) return bush;
    if (happens(0.045F * stony)) return boulder;
    if (happens(0.09F * stony)) return stone;
    return std::nullopt;
}

}  // namespace

Grid<Rgba> plant(const Habitat& habitat, double spacing_m, uint64_t seed) {
    const SampleRect samples = habitat.forest.rect();
    const SampleRect cells{samples.west, samples.north, samples.east - 1, samples.south - 1};
    const int side = plot_cells(spacing_m), play = side - side / 4;
    const auto stocking = float(full_stocking(spacing_m));
    const auto plot_of = [&](int cell) { return (cell - (cell < 0 ? side - 1 : 0)) / side; };
    const uint32_t plot_seed = derive_seed(seed, 110);

    Grid<Rgba> objects;
    const SampleRect plots{plot_of(cells.west), plot_of(cells.north), plot_of(cells.east), plot_of(cells.south)};
    for_each_sample(plots, [&](int plot_x, int plot_z) {
        Dice dice{random_bits(plot_seed, plot_x, plot_z)};
        const int x = plot_x * side + dice.below(play), z = plot_z * side + dice.below(play);
        const std::optional<StockObject> object =
            cells.contains(x, z) ? object_at(habitat, x, z, stocking, dice) : std::nullopt;
        if (!object) return;
        const auto tilt = [&] {
            const bool leans = object == boulder || object == stone;
            return uint8_t(leans ? (dice.below(5) + Placement::tilt_steps - 2) % Placement::tilt_steps : 0);
        };
        if (objects.empty()) objects = Grid<Rgba>(cells);
        objects(x, z) = Placement{uint16_t(*object), uint8_t(dice.below(Placement::y_steps)), tilt(), tilt()}.pixel();
    });
    return objects;
}

Grid<Rgba> distant_forests(const Habitat& habitat, double spacing_m) {
    // None, half or all, as the forest floor is painted.
    const double full = full_stocking(spacing_m) * Cover::counted_cells / squared(plot_cells(spacing_m));
    const auto count = [&](double share) { return uint8_t(std::clamp(std::lround(share * full), 1L, 255L)); };
    const uint8_t sparse = count(0.5), dense = count(1);
    if (std::ranges::max(habitat.forest.values()) <= 0.25F) return {};
    return Grid<Rgba>::from(habitat.forest.rect(), [&](int x, int z) {
        const float forest = habitat.forest(x, z);
        return forest <= 0.25F ? no_cover
                               : Cover{forest < 0.75F ? sparse : dense, uint8_t(tree_at(habitat, x, z, 0))}.pixel();
    });
}

}  // namespace fellwalk
