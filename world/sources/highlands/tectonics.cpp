#include "world/sources/highlands/tectonics.hpp"

#include "world/sources/highlands/drainage.hpp"

namespace fellwalk {
namespace {

constexpr int plan_cells = 128;
constexpr float half_m = landmass_m / 2.0F;

Field outline(const HighlandsSettings& settings, uint32_t seed) {
    const auto margin_m = [](float x_m, float z_m) {
        return half_m - std::max(std::abs(x_m - half_m), std::abs(z_m - half_m));
    };
    Field inland = field_of(plan_cells, [&](float x_m, float z_m) {
        const float radius_m = from_middle_m(x_m, z_m);
        return 1.3F * fractal_noise(seed, x_m / 13'000, z_m / 13'000, 5) - 2.4F * squared(radius_m / half_m) +
               2.2F * (1 - smooth_ramp(heartland_m, 3 * heartland_m, radius_m)) -
               1.6F * squared(1 - ramp(0.0F, 9'000.0F, margin_m(x_m, z_m)));
    });
    std::vector<float> ranked(inland.values().begin(), inland.values().end());
    const auto coast = ranked.begin() + std::ptrdiff_t(settings.sea * double(ranked.size()));
    std::ranges::nth_element(ranked, coast);
    // Whatever the noise does, the middle is land and the rim is open sea.
    inland = field_of(plan_cells, [&](float x_m, float z_m) {
        const float least = (1.2F * heartland_m - from_middle_m(x_m, z_m)) / 4'000;
        return std::min(std::max(value_at(inland, x_m, z_m) - *coast, least), margin_m(x_m, z_m) / 1'500 - 1.5F);
    });
    const Outlets sea = open_sea(inland);
    return Field::from(inland.rect(),
                       [&](int x, int z) { return sea(x, z) != 0 ? inland(x, z) : std::max(inland(x, z), 0.02F); });
}

}  // namespace

Tectonics raise_land(const HighlandsSettings& settings, uint32_t seed) {
    const auto size_m = float(settings.feature_size_m);
    const auto noise = [&](uint32_t purpose, float x_m, float z_m, float width, int octaves) {
        return fractal_noise(derive_seed(seed, purpose), x_m / (width * size_m), z_m / (width * size_m), octaves);
    };
    Tectonics land{outline(settings, derive_seed(seed, 1))};
    land.uplift = field_of(plan_cells, [&](float x_m, float z_m) {
        // Ranges follow the lines where noise crosses zero, so they are long and they branch.
        const float range = 1 - 1.5F * std::abs(noise(2, x_m, z_m, 4.5F, 2));
        const float heart = 1 - smooth_ramp(8'000.0F, 26'000.0F, from_middle_m(x_m, z_m));
        const float coast = 1 - ramp(0.0F, 0.9F, value_at(land.inland, x_m, z_m));
        const float rise = 0.55F * range + 0.6F * noise(3, x_m, z_m, 3.5F, 2) + 0.65F * heart - 0.2F * coast;
        return smooth_ramp(-0.4F, 0.65F, rise);
    });
    land.hardness = field_of(2 * plan_cells, [&](float x_m, float z_m) { return noise(4, x_m, z_m, 0.42F, 3); });
    return land;
}

}  // namespace fellwalk
