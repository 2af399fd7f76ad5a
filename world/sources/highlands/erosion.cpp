// The stream-power law in its steady state: a river's slope falls with the root of the area that it drains. Given where
// the water runs, heights follow by one walk up from the sea (Braun and Willett, 2013), and they in turn move the
// water. A few rounds on each of several ever finer grids settle both (Tzathas and others, 2024).
#include "world/sources/highlands/erosion.hpp"

#include "world/sources/highlands/drainage.hpp"

namespace fellwalk {
namespace {

struct Stage {
    int cells, rounds;
};

constexpr std::array<Stage, 4> stages{{{64, 12}, {128, 12}, {256, 8}, {landmass_cells, 5}}};

// Land is eroded at this relief, and then scaled to its own.
constexpr float model_relief_m = 2'700;
constexpr float steepest_slope = 1.15F;
constexpr float valley_foot_m = 420;  // Over this distance, a valley's floor curves up into its side.

// Lowers each node to at most `rise` above its neighbours, and those beyond, in two sweeps.
void limit_rise(Field& field, float rise) {
    const int side = field.rect().width(), last = side - 1;
    const auto sweep = [&](int first, int step) {
        for (int z = first; z > 0 && z < last; z += step) {
            float* row = &field(0, z);
            const float* before = &field(0, z - step);
            for (int x = 1; x < last; ++x)
                row[x] = std::min(std::min(row[x], before[x] + rise),
                                  std::min(before[x - 1], before[x + 1]) + rise * diagonal);
            for (int x = first; x > 0 && x < last; x += step) row[x] = std::min(row[x], row[x - step] + rise);
        }
    };
    sweep(1, 1);
    sweep(last - 1, -1);
}

class Eroder {
public:
    Eroder(const Tectonics& land, const HighlandsSettings& settings, int cells, uint32_t seed)
        : seed_(seed),
          cell_m_(float(landmass_m) / float(cells)),
          size_(float(settings.feature_size_m / HighlandsSettings{}.feature_size_m)),
          erosion_(float(settings.erosion)),
          uplift_(resampled(land.uplift, cells)),
          hardness_(resampled(land.hardness, cells)),
          base_m_(nodes_of(cells)),
          outlets_(nodes_of(cells)) {
        const Field inland = resampled(land.inland, cells);
        for_each_sample(inland.rect(), [&](int x, int z) {
            // The sea has risen since the valleys were cut, and most among mountains.
            const float drowned_m = mix(5.0F, 70.0F, squared(uplift_(x, z)));
            base_m_(x, z) = mix(-drowned_m, sea_floor_m, smooth_ramp(0.0F, 1.0F, -inland(x, z)));
            outlets_(x, z) = uint8_t(inland(x, z) <= 0);
        });
    }

    // Takes over from a coarser grid. A warp bends the valleys that ran along its rows, and noise gives new streams
    // somewhere to start.
    void start_from(const Field& coarse_m) {
        const float bend_m = 11 * cell_m_;
        const auto warped = [&](uint32_t purpose, float m, float x_m, float z_m) {
            const float shift = fractal_noise(derive_seed(seed_, purpose), x_m / bend_m, z_m / bend_m, 2);
            return std::clamp(m + 0.19F * bend_m * shift, 0.0F, float(landmass_m));
        };
        heights_m_ = field_of(outlets_.rect().east, [&](float x_m, float z_m) {
            return value_at(coarse_m, warped(1, x_m, x_m, z_m), warped(2, z_m, x_m, z_m));
        });
        for_each_sample(heights_m_.rect(), [&](int x, int z) {
            const float bump_m = 0.12F * cell_m_ * (0.03F + squared(uplift_(x, z))) * white_noise(seed_, x, z);
            heights_m_(x, z) =
                outlets_(x, z) != 0 ? base_m_(x, z) : std::max(heights_m_(x, z) + bump_m, base_m_(x, z) + 2);
        });
        fill_hollows(heights_m_, outlets_);
    }

    void run_round() {
        const Drainage drainage = drain(heights_m_, outlets_, seed_);
        find_floors(drainage);
        Field steady_m = heights_m_;
        const std::span<float> steady = steady_m.values(), height = heights_m_.values();
        std::vector<float> rise_m(height.size());
        for (int node = 0; node < int(height.size()); ++node) {
            const int receiver = drainage.receiver[node];
            if (receiver != node) rise_m[node] = run_m(node, receiver) * slope_at(node, drainage.area[node]);
        }
        for (const int node : drainage.order) steady[node] = steady[drainage.receiver[node]] + rise_m[node];
        // Both surfaces fall along every stream, so their mean has no hollow either.
        for (size_t node = 0; node < height.size(); ++node) height[node] = mix(height[node], steady[node], 0.5F);
        limit_rise(heights_m_, steepest_slope * cell_m_);
    }

    ErodedLand result() && { return {std::move(heights_m_), std::move(floors_)}; }

private:
    float area_km2(float nodes) const { return nodes * squared(cell_m_ / (1'000 * size_)); }

    // Glaciers and floods have widened the large valleys.
    void find_floors(const Drainage& drainage) {
        floors_ = Field(heights_m_.rect());
        const std::span<float> beyond_m = floors_.values();
        const float widening_m = mix(150.0F, 330.0F, erosion_);
        for (size_t node = 0; node < beyond_m.size(); ++node) {
            const float girth = std::sqrt(std::sqrt(area_km2(drainage.area[node])));
            beyond_m[node] = valley_foot_m - widening_m * std::min(girth - 0.98F, 3.5F);
        }
        limit_rise(floors_, cell_m_);
        for (float& floor : floors_.values()) floor = 1 - ramp(0.0F, valley_foot_m, floor);
    }

    float slope_at(int node, float nodes) const {
        const float uplift = uplift_.values()[node], area = area_km2(nodes);
        // Steep walls, then a shoulder of pasture, and then the peaks.
        const float altitude = heights_m_.values()[node] / model_relief_m + 0.12F * hardness_.values()[node];
        const float profile =
            1.12F - 0.55F * smooth_ramp(0.33F, 0.45F, altitude) + 0.5F * smooth_ramp(0.5F, 0.66F, altitude);
        const float hillside =
            mix(0.07F, 0.66F, uplift * std::sqrt(uplift)) / size_ * (profile + 0.45F * hardness_.values()[node]);
        const float stream = 1 / std::sqrt((1 + area / mix(3.0F, 1.0F, erosion_)) * (1 + area / 9));
        const float floor = mix(0.045F, 1.0F, smooth_ramp(0.0F, 1.0F, 1 - floors_.values()[node]));
        return std::max(hillside * std::min(stream, floor), 0.0015F);
    }

    // How far the step to the receiver goes down the true fall line. Its full length would make every hill an octagon.
    float run_m(int node, int receiver) const {
        const float* height = &heights_m_.values()[node];
        const int side = heights_m_.rect().width();
        const auto drop = [&](int step) { return std::max(0.0F, *height - std::min(height[-step], height[step])); };
        const float fall = std::sqrt(std::max(squared(drop(1)) + squared(drop(side)), 1e-12F));
        const int step = std::abs(receiver - node);
        const float length = step == 1 || step == side ? 1 : diagonal;
        return cell_m_ * std::clamp((*height - height[receiver - node]) / fall, 0.4F * length, length);
    }

    uint32_t seed_;
    float cell_m_, size_, erosion_;
    Field uplift_, hardness_;
    Field base_m_;  // The sea bed, and the level that rivers cut down to.
    Outlets outlets_;
    Field heights_m_, floors_;
};

// Ice, frost and landslips break up what rivers alone would leave even: ridges into peaks and passes, and sides into
// shelves and hollows.
void weather(ErodedLand& eroded, const Tectonics& land, const HighlandsSettings& settings, uint32_t seed) {
    const Field sheltered = blurred(eroded.floors, 4), around_m = blurred(eroded.heights_m, 8);
    const auto per_m = float(4.2 / settings.feature_size_m);
    for_each_sample(sheltered.rect(), [&](int x, int z) {
        float& height_m = eroded.heights_m(x, z);
        if (height_m <= 0) return;
        const float x_m = float(x) * node_m, z_m = float(z) * node_m;
        const float high = smooth_ramp(0.3F * model_relief_m, 0.7F * model_relief_m, height_m);
        const float ridge = ramp(-40.0F, 70.0F, height_m - around_m(x, z));
        const float lumps_m = mix(20.0F, 55.0F, value_at(land.uplift, x_m, z_m)) * mix(0.6F, 1.3F, ridge) *
                              fractal_noise(seed, x_m * per_m, z_m * per_m, 3);
        const float horns = high == 0 ? 0 : std::abs(fractal_noise(~seed, 0.55F * x_m * per_m, 0.55F * z_m * per_m, 2));
        height_m += (lumps_m + 400 * high * mix(0.35F, 1.0F, ridge) * (0.3F - horns)) * (1 - sheltered(x, z)) *
                    ramp(0.0F, 110.0F, height_m);
    });
}

// The highest few peaks give way, so that they do not dwarf the other ranges.
void scale_to(Field& heights_m, float relief_m) {
    const float highest_m = std::ranges::max(heights_m.values());
    const auto eased = [](float share) { return share * (1 - 0.17F * squared(share)); };
    const float top_m = 0.97F * relief_m / eased(1);  // Crags add the rest.

    for (float& height_m : heights_m.values()) {
        if (height_m <= 0) continue;
        height_m = top_m * eased(height_m / highest_m);
        height_m += 5 * height_m / (height_m + 0.7F);  // Coastal plains stand clear of their beaches.
    }
}

}  // namespace

ErodedLand erode(const Tectonics& land, const HighlandsSettings& settings, uint32_t seed) {
    // Broad swells in the first surface keep the rivers from all running straight out from the middle.
    const auto swell_m = float(1.7 * settings.feature_size_m);
    ErodedLand eroded{field_of(stages[0].cells, [&](float x_m, float z_m) {
        return 500 * value_at(land.uplift, x_m, z_m) + 60 * value_at(land.inland, x_m, z_m) +
               500 * std::abs(fractal_noise(seed, x_m / swell_m, z_m / swell_m, 2));
    })};
    for (const auto [cells, rounds] : stages) {
        Eroder eroder(land, settings, cells, derive_seed(seed, uint32_t(cells)));
        eroder.start_from(eroded.heights_m);
        for (int round = 0; round < rounds; ++round) eroder.run_round();
        eroded = std::move(eroder).result();
    }
    weather(eroded, land, settings, derive_seed(seed, 1));
    scale_to(eroded.heights_m, float(settings.relief_m));
    return eroded;
}

}  // namespace fellwalk
