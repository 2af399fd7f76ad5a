#include "world/imported/resampling.hpp"

#include "world/imported/detail.hpp"

namespace fellwalk {
namespace {

constexpr size_t max_window_samples = 1 << 20;

// One of the world's samples along one axis, with the Catmull-Rom weights of the four source samples around it.
struct Taps {
    double position;  // In the source's samples.
    int first;
    std::array<float, 4> weight;
};

std::vector<Taps> taps_along(int from, int to, int level, double source_cells_per_cell, int last) {
    std::vector<Taps> all;
    for (int index = from; index <= to; ++index) {
        const double position =
            std::clamp(double(index * (int64_t{1} << level)) * source_cells_per_cell, 0.0, double(last));
        const int before = int(position);
        const auto t = float(position - before), u = 1 - t;
        all.push_back({position,
                       before - 1,
                       {-t * u * u / 2, u * (1 + t - 1.5F * t * t), t * (1 + u - 1.5F * u * u), -u * t * t / 2}});
    }
    return all;
}

struct Lattice {
    SampleRect rect;
    std::vector<Taps> columns, rows;

    // The source's samples that the taps touch.
    SampleRect window() const {
        return {columns.front().first, rows.front().first, columns.back().first + 3, rows.back().first + 3};
    }

    template <class T>
    Grid<float> interpolate(const Grid<T>& nodes) const {
        Grid<float> result(rect);
        const SampleRect span = window();
        std::vector<float> line(span.width());
        for (int z = rect.north; z <= rect.south; ++z) {
            const auto& [position, first, weight] = rows[z - rect.north];
            const T *const a = &nodes(span.west, first), *const b = &nodes(span.west, first + 1),
                           *const c = &nodes(span.west, first + 2), *const d = &nodes(span.west, first + 3);
            for (size_t at = 0; at < line.size(); ++at)
                line[at] = (weight[0] * a[at] + weight[1] * b[at]) + (weight[2] * c[at] + weight[3] * d[at]);
            float* next = &result(rect.west, z);
            for (const Taps& taps : columns) {
                const float* const near = &line[taps.first - span.west];
                *next++ = (taps.weight[0] * near[0] + taps.weight[1] * near[1]) +
                          (taps.weight[2] * near[2] + taps.weight[3] * near[3]);
            }
        }
        return result;
    }
};

Heights nearest_steps(const Grid<float>& steps, uint16_t lowest, uint16_t highest) {
    Heights heights(steps.rect());
    std::ranges::transform(steps.values(), heights.values().begin(), [&](float step) {
        return uint16_t(std::min(std::max(int(step + 0.5F), int{lowest}), int{highest}));  // NOLINT(*-roundings)
    });
    return heights;
}

std::vector<double> places_m(int first, int last, double cell_m) {
    std::vector<double> places;
    for (int index = first; index <= last; ++index) places.push_back(index * cell_m);
    return places;
}

std::vector<double> places_m(const std::vector<Taps>& all, double cell_m) {
    std::vector<double> places(all.size());
    std::ranges::transform(all, places.begin(), [&](const Taps& taps) { return taps.position * cell_m; });
    return places;
}

// The detail at the source's own samples is taken off them first, so the sum still passes through each.
Heights with_detail(const ImportedMap& map, const Lattice& lattice, const Heights& source) {
    const Detail detail{map.finer_cell_m(), map.shape.spacing_m};
    const auto steps_per_m = float(1 / map.shape.range.step_m);
    const auto rises = [&](int dx, int dz, double cell_m) {
        const auto unit = float(map.shape.range.step_m / (2 * cell_m));
        return Grid<float>::from(lattice.window(), [&](int x, int z) {
            return float(source(x + dx, z + dz) - source(x - dx, z - dz)) * unit;
        });
    };
    const Grid<float> node_east = rises(1, 0, map.cell.x_m), node_south = rises(0, 1, map.cell.z_m);
    const SampleRect window = lattice.window();
    const Grid<float> node_rises_m =
        detail.rises_m(places_m(window.west, window.east, map.cell.x_m),
                       places_m(window.north, window.south, map.cell.z_m), node_east, node_south);
    Grid<float> steps = lattice.interpolate(Grid<float>::from(
        window, [&](int x, int z) { return float(source(x, z)) - steps_per_m * node_rises_m(x, z); }));
    const Grid<float> rises_m =
        detail.rises_m(places_m(lattice.columns, map.cell.x_m), places_m(lattice.rows, map.cell.z_m),
                       lattice.interpolate(node_east), lattice.interpolate(node_south));
    for_each_sample(lattice.rect, [&](int x, int z) { steps(x, z) += steps_per_m * rises_m(x, z); });
    return nearest_steps(steps, 0, max_step);
}

}  // namespace

Heights resample_heights(const ImportedMap& map, BlockCache& blocks, int level, const SampleRect& rect) {
    const double spacing_m = map.shape.spacing_m;
    if (level == 0 && map.cell == GroundPos{spacing_m, spacing_m})
        return blocks.read(Layer::raster, 0, map.raster, rect);

    const Lattice lattice{rect, taps_along(rect.west, rect.east, level, spacing_m / map.cell.x_m, map.raster.east),
                          taps_along(rect.north, rect.south, level, spacing_m / map.cell.z_m, map.raster.south)};
    if (lattice.window().count() > max_window_samples) {
        SampleRect first = rect, second = rect;
        if (rect.width() > rect.depth()) {
            first.east = (second.west += rect.width() / 2) - 1;
        } else {
            first.south = (second.north += rect.depth() / 2) - 1;
        }
        Heights heights(rect);
        for (const SampleRect& half : {first, second}) heights.paste(resample_heights(map, blocks, level, half));
        return heights;
    }
    const Heights source = blocks.read(Layer::raster, 0, map.raster, lattice.window().grown(1));
    if (map.source_level() > 0) return with_detail(map, lattice, source);
    return nearest_steps(lattice.interpolate(source), map.lowest, map.highest);
}

SampleRect weights_size(const ImportedMap& map, int level) {
    return {0, 0, map.weights.east >> level, map.weights.south >> level};
}

int last_weights_level(const ImportedMap& map) {
    int level = 0;
    while (std::max(map.weights.east, map.weights.south) >> level >= tile_cells) ++level;
    return level;
}

Splat resample_weights(const ImportedMap& map, BlockCache& blocks, int world_level, const SampleRect& rect) {
    const Area extent = map.shape.extent();
    const double cell_m = map.shape.cell_m(world_level);
    const auto pixels_per_cell = [&](int level) {
        const SampleRect size = weights_size(map, level);
        return GroundPos{cell_m * size.east / extent.east_m, cell_m * size.south / extent.south_m};
    };
    int level = 0;
    while (level < last_weights_level(map) && std::max(pixels_per_cell(level).x_m, pixels_per_cell(level).z_m) > 1.5)
        ++level;
    const SampleRect whole = weights_size(map, level);
    const GroundPos ratio = pixels_per_cell(level);
    const Lattice lattice{rect, taps_along(rect.west, rect.east, 0, ratio.x_m, whole.east),
                          taps_along(rect.north, rect.south, 0, ratio.z_m, whole.south)};
    Splat splat(rect);
    for (int channel = 0; channel < 4; ++channel) {
        const Heights weights = nearest_steps(
            lattice.interpolate(blocks.read(weight_layer(channel), level, whole, lattice.window())), 0, 255);
        for_each_sample(rect, [&](int x, int z) { splat(x, z)[channel] = uint8_t(weights(x, z)); });
    }
    return splat;
}

}  // namespace fellwalk
