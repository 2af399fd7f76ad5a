#include "world/sources/highlands/highlands.hpp"

#include "world/sources/branchless.hpp"
#include "world/sources/fractal_field.hpp"
#include "world/sources/ground_cover.hpp"
#include "world/sources/highlands/hillsides.hpp"
#include "world/sources/highlands/waterways.hpp"

namespace fellwalk {
namespace {

// From this level up, each sample is shaped on its own. Finer levels subdivide it, which costs far less.
constexpr int shaped_level = 3;

// This near to its border a landmass is all sea floor, so a tile's margin never calls for the next one to be eroded.
constexpr float open_sea_m = 4 * node_m;

struct Ground {
    Field heights_m, hollows, moisture;
};

// The even samples stay, and the others lie straight between them.
Field doubled(const Field& coarse, const SampleRect& rect) {
    const SampleRect cells = cells_under(rect);
    Field fine({2 * cells.west, 2 * cells.north, 2 * cells.east + 1, 2 * cells.south + 1});
    for_each_sample(cells, [&](int x, int z) {
        fine(2 * x, 2 * z) = coarse(x, z);
        fine(2 * x + 1, 2 * z) = (coarse(x, z) + coarse(x + 1, z)) / 2;
        fine(2 * x, 2 * z + 1) = (coarse(x, z) + coarse(x, z + 1)) / 2;
        fine(2 * x + 1, 2 * z + 1) =
            ((coarse(x, z) + coarse(x + 1, z)) + (coarse(x, z + 1) + coarse(x + 1, z + 1))) / 4;
    });
    return fine.cropped(rect);
}

// Northward it grows colder for 1,000 km, and southward warmer. Then each turns back.
float chill_m(double z_m) {
    constexpr double quarter_m = 1e6, most_m = 900;
    const double turns = z_m / (4 * quarter_m) + 0.25;
    return float(most_m * (4 * std::abs(turns - std::floor(turns) - 0.5) - 1));
}

class Highlands final : public Source {
public:
    explicit Highlands(const HighlandsSettings& settings)
        : settings_(settings),
          shape_{1, HeightRange::around(sea_floor_m, settings.relief_m)},
          climate_{.seed = settings.seed,
                   .snow_line_m = float(settings.snow_line_m),
                   .bare_belt_m = 450,
                   .moisture = float(settings.wetness),
                   .has_sea = true} {}

    const WorldShape& shape() const override { return shape_; }
    std::optional<double> sea_level_m() const override { return 0; }

    Heights heights(int level, const SampleRect& rect) const override { return survey(level, rect).first.heights; }

    Landscape landscape(int level, const SampleRect& rect) const override {
        const auto [terrain, narrows] = survey(level, rect.grown(1));
        Landscape land = clothe(terrain, shape_, climate_);
        if (!terrain.water_m.empty()) land.water = water_image(terrain, narrows);
        return land;
    }

private:
    template <class Visit>
    void for_each_window(int level, const SampleRect& rect, Visit&& visit) const {
        const auto index = [&](int sample) {
            return int(std::floor(sample * shape_.cell_m(level) / landmass_m + 0.5));
        };
        for_each_sample({index(rect.west), index(rect.north), index(rect.east), index(rect.south)}, [&](int x, int z) {
            Window window{nullptr, {x, z}, level, rect};
            window.rect = window.samples_in(open_sea_m, open_sea_m, landmass_m - open_sea_m, landmass_m - open_sea_m);
            if (window.rect.empty()) return;
            window.land = find_landmass(settings_, window.key);
            visit(window);
        });
    }

    // With no river beds yet.
    Ground ground(int level, const SampleRect& rect) const {
        if (level < shaped_level) return finer(ground(level + 1, cells_under(rect).grown(3)), level, rect);
        Ground shaped{Field(rect, sea_floor_m), Field(rect), Field(rect)};
        for_each_window(level, rect, [&](const Window& window) {
            shape_hillsides(window, settings_, shaped.heights_m, shaped.hollows);
            shape_shores(window, shaped.heights_m);
            for_each_sample(window.rect, [&](int x, int z) {
                shaped.moisture(x, z) = value_at(window.land->moisture, window.x_m(x), window.z_m(z));
            });
        });
        return shaped;
    }

    // Cliffs are rough, meadows gently uneven, and beaches smooth.
    Ground finer(const Ground& coarse, int level, const SampleRect& rect) const {
        const Field& corners_m = coarse.heights_m;
        const auto cell_m = float(2 << level);
        const Field bumps_m = Field::from(cells_under(rect).grown(1), [&](int x, int z) {
            const float falling_m = corners_m(x + 1, z + 1) - corners_m(x, z),
                        rising_m = corners_m(x + 1, z) - corners_m(x, z + 1);
            const float slope = std::sqrt((squared(falling_m) + squared(rising_m)) / 2) / cell_m;
            return cell_m * rising(1, 5, corners_m(x, z)) *
                   (0.012F + 0.02F * saturate(slope) + 0.13F * rising(0.95F, 1.5F, slope));
        });
        return {subdivide(corners_m, rect, derive_seed(settings_.seed, uint32_t(210 + level)), bumps_m),
                doubled(coarse.hollows, rect), doubled(coarse.moisture, rect)};
    }

    std::pair<Terrain, Grid<uint8_t>> survey(int level, const SampleRect& rect) const {
        Ground land = ground(level, rect);
        Waters waters;
        for_each_window(level, rect, [&](const Window& window) { run_water(window, land.heights_m, waters); });
        Field chills_m(rect);
        for (int z = rect.north; z <= rect.south; ++z)
            std::fill_n(&chills_m(rect.west, z), rect.width(), chill_m(z * shape_.cell_m(level)));
        return {Terrain{level, Heights::from(rect, [&](int x, int z) { return step(land.heights_m(x, z)); }),
                        std::move(waters.surface_m), std::move(land.moisture), std::move(chills_m),
                        std::move(land.hollows)},
                std::move(waters.narrows)};
    }

    // As HeightRange::step, in a form that vectorises. No land comes near the top of the range.
    uint16_t step(float height_m) const {
        const float half_steps = (height_m - float(shape_.range.low_m)) * float(2 / shape_.range.step_m);
        return uint16_t((int(at_least_zero(half_steps)) + 1) >> 1);
    }

    // The surface goes on under the ground for one sample, so that the shore falls where the two cross.
    Heights water_image(const Terrain& terrain, const Grid<uint8_t>& narrows) const {
        const Heights& ground = terrain.heights;
        const auto shallows = int(0.5 / shape_.range.step_m);
        const Heights open = Heights::from(ground.rect(), [&](int x, int z) {
            const uint16_t surface = step(terrain.water_m(x, z));
            return surface > ground(x, z) ? surface : uint16_t(narrows(x, z) != 0 ? ground(x, z) + shallows : 0);
        });
        bool any = false;
        Heights water = Heights::from(ground.rect().grown(-1), [&](int x, int z) {
            const auto highest = [&](int at) { return std::max({open(x - 1, at), open(x, at), open(x + 1, at)}); };
            const uint16_t beside = std::max({highest(z - 1), highest(z), highest(z + 1)});
            if (beside == 0) return uint16_t{0};
            any = true;
            if (open(x, z) != 0) return open(x, z);
            const uint16_t own = step(terrain.water_m(x, z));
            return own != 0 ? own : std::min(beside, uint16_t(ground(x, z) - 3 * shallows));
        });
        return any ? water : Heights{};
    }

    HighlandsSettings settings_;
    WorldShape shape_;
    Climate climate_;
};

}  // namespace

std::unique_ptr<Source> make_highlands(const HighlandsSettings& settings) {
    return std::make_unique<Highlands>(settings);
}

}  // namespace fellwalk
