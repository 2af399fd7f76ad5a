#include "world/sources/highlands/waterways.hpp"

#include "world/sources/habitat.hpp"

namespace fellwalk {
namespace {

constexpr float plain_m = 85;  // How far from its banks a river has levelled the ground.
constexpr float bank_width_m = 9, bank_height_m = 0.9F;

// Calls visit(x, z, nearest, from_edge_m) for each piece of river, and each sample within `margin_m` of its water.
// Taking `stride` pieces as one is quicker and rougher.
template <class Visit>
void for_each_riverside(const Window& window, float margin_m, int stride, Visit&& visit) {
    window.land->rivers.for_each_in(window.area(margin_m + Rivers::max_half_width_m), [&](const Reach& reach) {
        for (int piece = 0; piece < Reach::pieces; piece += stride) {
            const RiverPoint &from = reach.points[piece], &to = reach.points[piece + stride];
            const float reach_m = margin_m + std::max(from.half_width_m, to.half_width_m) + 1;
            const SampleRect near =
                window.samples_in(std::min(from.x_m, to.x_m) - reach_m, std::min(from.z_m, to.z_m) - reach_m,
                                  std::max(from.x_m, to.x_m) + reach_m, std::max(from.z_m, to.z_m) + reach_m);
            const float east_m = to.x_m - from.x_m, south_m = to.z_m - from.z_m;
            const float per_m2 = 1 / (squared(east_m) + squared(south_m) + 1e-6F);
            for_each_sample(near, [&](int x, int z) {
                const float x_m = window.x_m(x) - from.x_m, z_m = window.z_m(z) - from.z_m;
                const float along = std::clamp((x_m * east_m + z_m * south_m) * per_m2, 0.0F, 1.0F);
                const RiverPoint nearest = between(from, to, along);
                const float from_edge_m =
                    std::sqrt(squared(x_m - along * east_m) + squared(z_m - along * south_m)) - nearest.half_width_m;
                if (from_edge_m < margin_m) visit(x, z, nearest, from_edge_m);
            });
        }
    });
}

// Calls visit(x, z, surface_m, lakeness) for each sample in a cell of the grid that touches a lake. `lakeness` is 1 at
// the lake's nodes and 0 at others.
template <class Visit>
void for_each_lakeside(const Window& window, Visit&& visit) {
    const Field& lakes_m = window.land->lakes_m;
    const Area area = window.area(0);
    const auto cell = [](double m) { return int(m / node_m); };
    for_each_sample(
        {cell(area.west_m), cell(area.north_m), cell(area.east_m), cell(area.south_m)}, [&](int west, int north) {
            const float surface_m = std::max({lakes_m(west, north), lakes_m(west + 1, north), lakes_m(west, north + 1),
                                              lakes_m(west + 1, north + 1)});
            if (surface_m == 0) return;
            const float west_m = float(west) * node_m, north_m = float(north) * node_m;
            for_each_sample(
                window.samples_in(west_m, north_m, west_m + node_m - 1, north_m + node_m - 1), [&](int x, int z) {
                    const auto row = [&](int at) {
                        return mix(float(lakes_m(west, at) > 0), float(lakes_m(west + 1, at) > 0),
                                   (window.x_m(x) - west_m) / node_m);
                    };
                    visit(x, z, surface_m, mix(row(north), row(north + 1), (window.z_m(z) - north_m) / node_m));
                });
        });
}

// A river builds no banks out into still water.
float toward(float height_m, float wanted_m, float amount, float banks) {
    return mix(height_m, wanted_m, wanted_m > height_m ? amount * ramp(0.4F, 0.9F, banks) : amount);
}

}  // namespace

void shape_shores(const Window& window, Field& heights_m) {
    // Weighted means, since the nearest river alone would leave a step halfway between two.
    struct Plain {
        float weight = 0, level_m = 0, banks = 0, closeness = 0;
    };
    Grid<Plain> plains(window.rect);
    for_each_riverside(window, plain_m, 3, [&](int x, int z, const RiverPoint& river, float from_edge_m) {
        const float closeness = 1 - std::max(from_edge_m, 0.0F) / plain_m;
        const float weight = squared(squared(squared(closeness))) + 1e-12F;
        Plain& plain = plains(x, z);
        plain.weight += weight;
        plain.level_m += weight * river.level_m;
        plain.banks += weight * river.banks;

        plain.closeness = std::max(plain.closeness, closeness);
    });
    for_each_sample(window.rect, [&](int x, int z) {
        const Plain& plain = plains(x, z);
        if (plain.weight == 0) return;
        // The ground may rise from the banks about as steeply as the hillsides do, but not fall from them.
        const float brink_m = plain.level_m / plain.weight + bank_height_m,
                    from_edge_m = plain_m * (1 - plain.closeness);
        const float rise = 0.05F + 1.3F * value_at(window.land->steepness, window.x_m(x), window.z_m(z));
        const float wanted_m =
            std::clamp(heights_m(x, z), brink_m, brink_m + rise * squared(from_edge_m) / (from_edge_m + 14));
        heights_m(x, z) =
            toward(heights_m(x, z), wanted_m, smooth_ramp(0.0F, 0.9F, plain.closeness), plain.banks / plain.weight);
    });

    for_each_lakeside(window, [&](int x, int z, float surface_m, float lakeness) {
        const float shore =
            0.3F + 0.18F * fractal_noise(window.land->seed, window.x_m(x) / 110, window.z_m(z) / 110, 2);
        const float rim_m = surface_m + 0.6F - 30 * squared(std::max(0.0F, lakeness - std::max(shore, 0.15F)));
        heights_m(x, z) += std::max(0.0F, rim_m - heights_m(x, z)) * smooth_ramp(0.0F, 0.1F, lakeness) *
                           (1 - smooth_ramp(0.5F, 0.95F, lakeness));
    });
}

void run_water(const Window& window, Field& heights_m, Waters& waters) {
    const auto start_waters = [&] {
        if (waters.surface_m.empty()) waters = {Field(heights_m.rect(), no_water_m), Grid<uint8_t>(heights_m.rect())};
    };
    struct Nearest {
        float from_edge_m = bank_width_m, level_m = 0, half_width_m = 0, banks = 0;
    };
    Grid<Nearest> channels;
    const auto cell_m = float(1 << window.level);
    const float margin_m = std::max(bank_width_m, cell_m <= 6 * Rivers::max_half_width_m ? 0.6F * cell_m : 0);
    for_each_riverside(window, margin_m, 1, [&](int x, int z, const RiverPoint& river, float from_edge_m) {
        if (channels.empty()) {
            channels = Grid<Nearest>(window.rect);
            start_waters();
        }
        if (from_edge_m < channels(x, z).from_edge_m)
            channels(x, z) = {from_edge_m, river.level_m, river.half_width_m, river.banks};
        const bool shows = window.level > 0 && 6 * river.half_width_m >= cell_m && river.banks > 0.5F;
        if (shows && from_edge_m + river.half_width_m < 0.6F * cell_m) waters.narrows(x, z) = 1;
    });
    for_each_sample(channels.rect(), [&](int x, int z) {
        const auto [from_edge_m, level_m, half_width_m, banks] = channels(x, z);
        if (from_edge_m >= bank_width_m) return;
        const float depth_m = std::min(0.4F + 0.13F * half_width_m, 3.0F);
        const float profile_m = from_edge_m < 0 ? -depth_m * (1 - squared(1 + from_edge_m / half_width_m))
                                                : bank_height_m * (1 - squared(1 - ramp(0.0F, 5.0F, from_edge_m)));
        heights_m(x, z) =
            toward(heights_m(x, z), level_m + profile_m, 1 - smooth_ramp(2.0F, bank_width_m, from_edge_m), banks);
        // Beyond the bank, the water is only ever under the ground.
        if (level_m > 0)
            waters.surface_m(x, z) =
                from_edge_m < 0 ? level_m : std::min(level_m, heights_m(x, z) - 0.12F * from_edge_m);
    });

    for_each_lakeside(window, [&](int x, int z, float surface_m, float lakeness) {
        start_waters();
        float& water_m = waters.surface_m(x, z);
        if (lakeness >= 0.1F) water_m = std::max(water_m, surface_m);
    });
}

}  // namespace fellwalk
