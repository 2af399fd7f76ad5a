#include "world/sources/habitat.hpp"

#include "world/sources/branchless.hpp"
#include "world/sources/fractal_field.hpp"

namespace fellwalk {
namespace {

constexpr double patch_m = 250, wood_m = 1'000, glade_m = 125, stand_m = 500, outcrop_m = 32;

// The grid of rule(value...), from grids over one rectangle. A loop of this form vectorises.
template <class Rule, class... Rest>
Grid<float> combine(Rule rule, const Grid<float>& first, const Rest&... rest) {
    Grid<float> result(first.rect());
    const std::span<float> values = result.values();
    for (size_t index = 0; index < values.size(); ++index)
        values[index] = rule(first.values()[index], rest.values()[index]...);
    return result;
}

// What the rules read.
struct Site {
    Site(const Terrain& terrain, const WorldShape& shape, uint64_t seed) {
        const Heights& steps = terrain.heights;
        const SampleRect rect = steps.rect().grown(-1);
        const double cell_m = shape.cell_m(terrain.level);
        const auto low_m = float(shape.range.low_m), step_m = float(shape.range.step_m);
        height_m = Grid<float>::from(rect, [&](int x, int z) { return low_m + step_m * float(steps(x, z)); });

        // Wide cells average out the steepest ground. This restores it, so that cliffs stay rock from afar.
        const double steepening = 1 + 0.45 * std::sqrt(ramp(8.0, 500.0, cell_m));
        const auto unit = float(steepening * shape.range.step_m / (2 * cell_m));
        shade = Grid<float>::from(rect, [&](int x, int z) { return unit * float(steps(x, z + 1) - steps(x, z - 1)); });
        slope = Grid<float>::from(rect, [&](int x, int z) {
            return std::sqrt(squared(unit * float(steps(x + 1, z) - steps(x - 1, z))) + squared(shade(x, z)));
        });

        const auto noise = [&](uint32_t purpose, double width_m, float roughness, float falloff) {
            return FractalField{derive_seed(seed, purpose), level_for(width_m, shape.spacing_m), roughness, falloff}
                .sample(terrain.level, rect);
        };
        // Patches smaller than a cell would only be speckle.
        const auto gain = float(1 - ramp(patch_m / 8, patch_m, cell_m));
        patches = combine([=](float patch) { return gain * patch; }, noise(100, patch_m, 0.7F, 0.66F));
        // Large forests, with glades and copses.
        woods = combine([=](float wood, float glade) { return wood + gain * glade; }, noise(101, wood_m, 0.6F, 0.55F),
                        noise(103, glade_m, 0.7F, 0.6F));
        stands = noise(102, stand_m, 0.4F, 0.4F);
        const auto near = float(1 - ramp(outcrop_m / 2, 2 * outcrop_m, cell_m));
        outcrops = combine([=](float outcrop) { return near * outcrop; }, noise(104, outcrop_m, 0.8F, 0.62F));

        const auto known = [&](const Grid<float>& grid, float otherwise) {
            return grid.empty() ? Grid<float>(rect, otherwise) : grid.cropped(rect);
        };
        water_m = known(terrain.water_m, no_water_m);
        moisture = known(terrain.moisture, 0);
        chill_m = known(terrain.chill_m, 0);
        hollows = known(terrain.hollows, 0);
    }

    Grid<float> height_m, slope, shade;  // Shade is how steeply the ground faces north.
    Grid<float> patches, woods, stands, outcrops;
    Grid<float> water_m, moisture, chill_m, hollows;
};

float snow_cover(float altitude, float slope, float hollow) {
    // It lingers in gullies, and slides off cliffs.
    return rising(-0.05F, 0.07F, altitude + 0.22F * hollow) *
           (1 - rising(0.86F, 1.02F, slope - 0.2F * altitude - 0.12F * hollow));
}

float rock_cover(float altitude, float moisture, float slope, float hollow, float outcrop) {
    const float bareness = rising(-1.1F, 0.0F, altitude) + 1.7F * (1 - rising(0.05F, 0.3F, moisture));
    return rising(1.02F, 1.13F, slope * (1 + 0.13F * outcrop - 0.12F * hollow) + 0.34F * bareness);
}

float scree_cover(float altitude, float slope, float hollow, float outcrop, float freeboard_m) {
    const float fallen =
        rising(0.35F, 0.6F, slope) * (hollow + 0.75F * rising(-1.5F, -0.5F, altitude) + 0.12F * outcrop);
    const float shattered = altitude + 0.3F * slope + 0.15F * hollow + 0.05F * outcrop;
    const float gravel = 1 - rising(0.12F, 0.4F, freeboard_m - 0.13F * outcrop);
    return std::max(std::max(rising(0.95F, 1.15F, fallen), rising(-0.16F, -0.02F, shattered)), gravel);
}

float forest_cover(float altitude, float moisture, float slope, float wood, float freeboard_m, float fresh_m) {
    // The level floors of valleys are mostly meadow, and their sides mostly forest.
    const float favour = 0.36F * wood + 1.36F * rising(0, 0.8F, moisture) - 1.17F +
                         0.29F * rising(0.06F, 0.35F, slope) + 0.25F * (1 - rising(1.0F, 5.0F, fresh_m)) -
                         1.1F * rising(-1.25F, -0.7F, altitude);
    return rising(-0.03F, 0.17F, favour) * (1 - rising(-0.85F, -0.75F, altitude)) * rising(0.3F, 0.6F, freeboard_m);
}

}  // namespace

Habitat habitat_of(const Terrain& terrain, const WorldShape& shape, const Climate& climate) {
    Site site(terrain, shape, climate.seed);
    const float sea_m = climate.has_sea ? 0 : no_water_m, per_belt = 1 / climate.bare_belt_m;
    Habitat habitat;
    habitat.altitude = combine(
        [=](float height_m, float chill_m, float shade, float patch) {
            return (height_m + chill_m - climate.snow_line_m) * per_belt + 0.1F * patch + 0.4F * rising(-1, 1, shade) -
                   0.2F;
        },
        site.height_m, site.chill_m, site.shade, site.patches);
    habitat.moisture = combine([=](float local, float shade) { return climate.moisture + local + 0.05F * shade; },
                               site.moisture, site.shade);
    const Grid<float> above_fresh_m = combine(std::minus{}, site.height_m, site.water_m);
    // The top of a beach counts as the water's edge.
    const Grid<float> above_beach_m =
        combine([=](float height_m, float patch) { return height_m - sea_m - 2.2F - 0.7F * patch; }, site.height_m,
                site.patches);
    habitat.freeboard_m = combine([](float a, float b) { return std::min(a, b); }, above_fresh_m, above_beach_m);

    habitat.snow = combine([](auto... at) { return snow_cover(at...); }, habitat.altitude, site.slope, site.hollows);
    habitat.rock = combine([](auto... at) { return rock_cover(at...); }, habitat.altitude, habitat.moisture, site.slope,
                           site.hollows, site.outcrops);
    habitat.scree = combine([](auto... at) { return scree_cover(at...); }, habitat.altitude, site.slope, site.hollows,
                            site.outcrops, above_fresh_m);
    habitat.sand = combine(
        [](float above_m, float moisture, float slope, float patch) {
            return 1 - rising(-0.3F, 0.3F, above_m) * rising(0.15F, 0.23F, moisture + 0.02F * patch + 0.22F * slope);
        },
        above_beach_m, habitat.moisture, site.slope, site.patches);
    habitat.earth = combine(
        [](float moisture, float slope, float patch) {
            const float worn = rising(1.5F, 1.9F, slope - patch);
            return std::max(worn, 1 - rising(0.17F, 0.23F, moisture + 0.04F * patch));
        },
        habitat.moisture, site.slope, site.patches);
    habitat.forest = combine([](auto... at) { return forest_cover(at...); }, habitat.altitude, habitat.moisture,
                             site.slope, site.woods, habitat.freeboard_m, above_fresh_m);
    habitat.heath = combine(
        [](float altitude, float moisture, float hollow, float patch) {
            return std::max(rising(-0.95F, -0.4F, altitude - 0.3F * hollow + 0.2F * patch),
                            1 - rising(0.33F, 0.43F, moisture + 0.05F * patch));
        },
        habitat.altitude, habitat.moisture, site.hollows, site.patches);
    // Trees keep to soil.
    habitat.forest = combine([](float forest, float rock, float scree,
                                float sand) { return forest * (1 - rock) * (1 - scree) * (1 - sand); },
                             habitat.forest, habitat.rock, habitat.scree, habitat.sand);
    habitat.stands = std::move(site.stands);
    return habitat;
}

}  // namespace fellwalk
