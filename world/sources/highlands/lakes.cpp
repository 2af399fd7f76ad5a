#include "world/sources/highlands/lakes.hpp"

namespace fellwalk {
namespace {

constexpr float bank_m = 1;  // Water lies this far below the ground that holds it.
constexpr float least_depth_m = 4;
constexpr size_t least_nodes = 4;
constexpr double max_lake_share = 0.03;  // Of the land.

void scoop_basins(Field& heights_m, const Field& floors, const HighlandsSettings& settings, uint32_t seed) {
    const Field basins = field_of(landmass_cells / 4, [&](float x_m, float z_m) {
        return smooth_ramp(-0.2F, 0.3F, fractal_noise(seed, x_m / 3'000, z_m / 3'000, 1));
    });
    const Field troughs = blurred(floors, 5);
    const auto deepest_m = float(ramp(0.1, 0.5, settings.wetness) * (15 + settings.relief_m / 22));
    for_each_sample(heights_m.rect(), [&](int x, int z) {
        float& height_m = heights_m(x, z);
        const float basin = value_at(basins, float(x) * node_m, float(z) * node_m);
        // No bed goes below the sea.
        height_m -= basin * smooth_ramp(0.0F, 0.7F, troughs(x, z)) * std::clamp(0.7F * (height_m - 8), 0.0F, deepest_m);
    });
}

// Small, round and deep, on high and gentle ground.
void scoop_tarns(Field& heights_m, const HighlandsSettings& settings, uint32_t seed) {
    constexpr int reach = 4;
    const auto tries = int(6'000 * ramp(0.2, 0.6, settings.wetness) * ramp(500.0, 2'500.0, settings.relief_m));
    for (int attempt = 0; attempt < tries; ++attempt) {
        const uint32_t luck = random_bits(seed, attempt, 0);
        const int x = int(luck % landmass_cells), z = int(luck / landmass_cells % landmass_cells);
        const float middle_m = heights_m(x, z);
        if (middle_m < 0.25 * settings.relief_m || middle_m > settings.snow_line_m) continue;
        float lowest_m = middle_m, sum_m = 0;
        const SampleRect node{x, z, x, z}, around = node.grown(2);
        for_each_sample(around, [&](int at_x, int at_z) {
            lowest_m = std::min(lowest_m, heights_m(at_x, at_z));
            sum_m += heights_m(at_x, at_z);
        });
        if (middle_m - lowest_m > 68 || sum_m < middle_m * float(around.count())) continue;
        for_each_sample(node.grown(reach), [&](int at_x, int at_z) {
            const float away =
                std::sqrt(float(squared(at_x - x) + squared(at_z - z))) + 0.6F * white_noise(seed, at_x, at_z);
            float& height_m = heights_m(at_x, at_z);
            height_m = std::min(height_m, mix(lowest_m - 10, height_m, smooth_ramp(1.0F, float(reach), away)));
        });
    }
}

struct Basin {
    std::vector<int> nodes;
    float lip_m = 0, depth_m = 0;
};

// Each connected stretch that the flood has raised, the deepest first.
std::vector<Basin> find_basins(const Field& heights_m, const Field& flooded_m) {
    const std::span<const float> height = heights_m.values(), flooded = flooded_m.values();
    std::vector<uint8_t> seen(height.size());
    std::vector<Basin> basins;
    for (int first = 0; first < int(height.size()); ++first) {
        if (seen[first] != 0 || flooded[first] <= height[first]) continue;
        Basin& basin = basins.emplace_back(Basin{{first}, flooded[first]});
        seen[first] = 1;
        for (size_t next = 0; next < basin.nodes.size(); ++next) {
            const int node = basin.nodes[next];
            basin.lip_m = std::min(basin.lip_m, flooded[node]);
            basin.depth_m = std::max(basin.depth_m, flooded[node] - height[node]);
            for (const int step : neighbour_steps(heights_m.rect().width())) {
                if (seen[node + step] != 0 || flooded[node + step] <= height[node + step]) continue;
                seen[node + step] = 1;
                basin.nodes.push_back(node + step);
            }
        }
    }
    std::ranges::stable_sort(basins, std::greater{}, &Basin::depth_m);
    return basins;
}

Field water_levels(const Field& flooded_m, const Lakes& lakes) {
    Field levels_m(flooded_m.rect());
    const std::span<float> level = levels_m.values();
    const std::span<const float> lake = lakes.surfaces_m.values();
    for (const int node : lakes.drainage.order) {
        const float below_m = level[lakes.drainage.receiver[node]];
        level[node] = lake[node] > 0 ? lake[node] : std::max(below_m, flooded_m.values()[node] - bank_m);
    }
    // A lake may also spill over ground a little above its lowest lip.
    for (auto node = lakes.drainage.order.rbegin(); node != lakes.drainage.order.rend(); ++node) {
        const int below = lakes.drainage.receiver[*node];
        if (lake[below] == 0) level[below] = std::min(level[below], level[*node]);
    }
    return levels_m;
}

}  // namespace

Lakes make_lakes(Field& heights_m, const Field& floors, const HighlandsSettings& settings, uint32_t seed) {
    scoop_basins(heights_m, floors, settings, seed);
    scoop_tarns(heights_m, settings, derive_seed(seed, 1));
    const Outlets sea = open_sea(heights_m);
    Field flooded_m = heights_m;
    fill_hollows(flooded_m, sea);

    Lakes lakes{Field(heights_m.rect())};
    auto room = size_t(max_lake_share * double(std::ranges::count(sea.values(), 0)));
    for (const Basin& basin : find_basins(heights_m, flooded_m)) {
        const bool is_lake = basin.depth_m >= least_depth_m && basin.lip_m > 2 * bank_m &&
                             basin.nodes.size() >= least_nodes && basin.nodes.size() <= room;
        if (is_lake) room -= basin.nodes.size();
        for (const int node : basin.nodes) {
            if (is_lake) {
                lakes.surfaces_m.values()[node] = basin.lip_m - bank_m;
            } else {
                heights_m.values()[node] = flooded_m.values()[node];
            }
        }
    }
    lakes.drainage = drain(flooded_m, sea, seed);
    lakes.levels_m = water_levels(flooded_m, lakes);
    lakes.depths_m = Field::from(
        heights_m.rect(), [&](int x, int z) { return std::max(0.0F, lakes.surfaces_m(x, z) - heights_m(x, z)); });
    return lakes;
}

}  // namespace fellwalk
