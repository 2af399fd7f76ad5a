#include "world/edit/road.hpp"

#include <utility>

#include "world/base/maths.hpp"
#include "world/edit/brushes.hpp"
#include "world/tiles/objects.hpp"
#include "world/tiles/surface.hpp"

namespace fellwalk {
namespace {

constexpr double station_gap_m = 4;
constexpr int smoothing_passes = 24;
constexpr double bank_slope = 0.7;
constexpr double max_bank_samples = 96;

struct Station {
    GroundPos place;
    double ground_m = 0, road_m = 0;
};

// The point of the road that a sample is nearest to.
struct Nearest {
    float distance_m = std::numeric_limits<float>::infinity();
    double road_m = 0;
};

Result<std::vector<Station>> survey(Canvas& canvas, const Road& road) {
    const WorldShape& shape = canvas.shape();
    std::vector<Station> stations{{road.points.front()}};
    for (const GroundPos to : road.points) {
        const GroundPos from = stations.back().place;
        const double count = std::ceil(distance_m(from, to) / std::max(station_gap_m, shape.spacing_m));
        for (int i = 1; i <= count; ++i)
            stations.push_back({{mix(from.x_m, to.x_m, i / count), mix(from.z_m, to.z_m, i / count)}});
    }
    for (Station& station : stations) {
        const SampleRect cell = canvas.samples_over(Area::around(station.place, shape.spacing_m));
        if (const Result<> ready = canvas.prepare(cell); !ready) return fail(ready);
        const double step =
            surface_at(canvas.heights(cell), station.place.x_m / shape.spacing_m, station.place.z_m / shape.spacing_m)
                .height;
        station.road_m = station.ground_m = shape.range.metres(step);
    }
    return stations;
}

// The highest profile within the grade that only cuts, and the lowest that only fills. Their mean is within the
// grade too, and balances the two.
void grade(std::vector<Station>& stations, double max_grade) {
    for (int pass = 0; pass < smoothing_passes; ++pass) {
        double previous_m = stations.front().road_m;
        for (size_t i = 1; i + 1 < stations.size(); ++i) {
            previous_m =
                std::exchange(stations[i].road_m, (previous_m + 2 * stations[i].road_m + stations[i + 1].road_m) / 4);
        }
    }
    std::vector<double> cut, filled;
    for (const Station& station : stations) cut.push_back(station.road_m);
    filled = cut;
    const auto limit = [&](size_t i, size_t from) {
        const double climb_m = max_grade * distance_m(stations[i].place, stations[from].place);
        cut[i] = std::min(cut[i], cut[from] + climb_m);
        filled[i] = std::max(filled[i], filled[from] - climb_m);
    };
    for (size_t i = 1; i < stations.size(); ++i) limit(i, i - 1);
    for (size_t i = stations.size() - 1; i > 0; --i) limit(i - 1, i);
    for (size_t i = 0; i < stations.size(); ++i) stations[i].road_m = (cut[i] + filled[i]) / 2;
}

// In blocks, so that a long diagonal road costs its length and not its bounding box.
Result<std::map<TileKey, Grid<Nearest>>> find_nearest(Canvas& canvas, const std::vector<Station>& stations,
                                                      double reach_m) {
    const WorldShape& shape = canvas.shape();
    std::map<TileKey, Grid<Nearest>> blocks;
    for (size_t i = 1; i < stations.size(); ++i) {
        const Station &from = stations[i - 1], &to = stations[i];
        const double east_m = to.place.x_m - from.place.x_m, south_m = to.place.z_m - from.place.z_m;
        const Area around = Area::around(from.place, reach_m + distance_m(from.place, to.place));
        const SampleRect rect = canvas.samples_over(around);
        if (const Result<> ready = canvas.prepare(rect); !ready) return fail(ready);
        for_each_sample(shape.tiles_over(around, 0), [&](int tile_x, int tile_z) {
            const TileKey key{0, tile_x, tile_z};
            Grid<Nearest>& block = blocks.try_emplace(key, key.samples()).first->second;
            for_each_sample(rect.overlap(block.rect()), [&](int x, int z) {
                const GroundPos off{x * shape.spacing_m - from.place.x_m, z * shape.spacing_m - from.place.z_m};
                const double along =
                    ramp(0.0, squared(east_m) + squared(south_m), off.x_m * east_m + off.z_m * south_m);
                const auto away_m = float(distance_m(off, {along * east_m, along * south_m}));
                if (away_m < block(x, z).distance_m) block(x, z) = {away_m, mix(from.road_m, to.road_m, along)};
            });
        });
    }
    return blocks;
}

// Removes the objects of one tile that stand on the level part of the road, or reach into it.
void clear_objects(Canvas& canvas, TileKey key, const Grid<Nearest>& nearest, double level_m) {
    Grid<Rgba> objects = canvas.objects(cells_of(key));
    for_each_sample(objects.rect(), [&](int x, int z) {
        const uint16_t id = Placement::of(objects(x, z)).id;
        if (id == 0) return;
        const ObjectKind* kind = canvas.outdoors().find_kind(id);
        const double away_m = (nearest(x, z).distance_m + nearest(x + 1, z + 1).distance_m) / 2;
        if (away_m < level_m + (kind != nullptr ? kind->collider.radius_m : 0)) objects(x, z) = {};
    });
    canvas.set_objects(objects);
}

}  // namespace

Result<> build_road(Canvas& canvas, const Road& road) {
    const WorldShape& shape = canvas.shape();
    const Result<int> material = find_material(road.material, canvas.outdoors());
    if (!material) return fail(material);
    Result<std::vector<Station>> stations = survey(canvas, road);
    if (!stations) return fail(stations);
    grade(*stations, road.max_grade);

    // The level part takes in every cell that the road crosses, however narrow the road is.
    const double half_m = std::max(road.width_m / 2, 0.75 * shape.spacing_m), level_m = half_m + shape.spacing_m;
    double deepest_m = 0;
    for (const Station& station : *stations)
        deepest_m = std::max(deepest_m, std::abs(station.road_m - station.ground_m));
    const double reach_m = level_m + std::min(2 * level_m + 3 * deepest_m, max_bank_samples * shape.spacing_m);
    const Result<std::map<TileKey, Grid<Nearest>>> blocks = find_nearest(canvas, *stations, reach_m);
    if (!blocks) return fail(blocks);

    for (const auto& [key, block] : *blocks) {
        // Each shared edge is worked once, by the block to its east or south.
        const SampleRect whole = key.samples();
        const SampleRect rect{whole.west, whole.north, whole.east - int(blocks->contains({0, key.x + 1, key.z})),
                              whole.south - int(blocks->contains({0, key.x, key.z + 1}))};
        if (const Result<> ready = canvas.prepare(rect); !ready) return ready;
        Heights heights = canvas.heights(rect);
        Grid<float> shares(rect);
        for_each_sample(rect, [&, &nearest = block](int x, int z) {
            const double away_m = nearest(x, z).distance_m, road_m = nearest(x, z).road_m;
            if (away_m >= reach_m) return;
            const double ground_m = shape.range.metres(heights(x, z)),
                         bank_m = bank_slope * std::max(0.0, away_m - level_m);
            const double banked_m = std::clamp(ground_m, road_m - bank_m, road_m + bank_m);
            const double height_m = mix(banked_m, ground_m, smooth_ramp(level_m, reach_m, away_m));
            heights(x, z) = canvas.to_step((height_m - shape.range.low_m) / shape.range.step_m);
            shares(x, z) = float(1 - ramp(half_m - shape.spacing_m / 2, half_m + shape.spacing_m / 2, away_m));
        });
        canvas.set_heights(heights);
        paint_material(canvas, *material, shares);
        clear_objects(canvas, key, block, level_m);
    }
    return {};
}

}  // namespace fellwalk
