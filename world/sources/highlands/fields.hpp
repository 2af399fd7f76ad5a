// Values on the square grid of one landmass. Places are in metres from its north-west corner.
#pragma once

#include "world/base/grid.hpp"
#include "world/sources/noise.hpp"

namespace fellwalk {

constexpr int landmass_m = 65'536;  // With its sea. Four root tiles hold it exactly.
constexpr int landmass_cells = 512;
constexpr float node_m = float(landmass_m) / landmass_cells;
constexpr float sea_floor_m = -70;

using Field = Grid<float>;

constexpr SampleRect nodes_of(int cells) {
    return {0, 0, cells, cells};
}

// The field of value_at(x_m, z_m).
template <class ValueAt>
Field field_of(int cells, ValueAt&& value_at) {
    const float cell_m = float(landmass_m) / float(cells);
    return Field::from(nodes_of(cells), [&](int x, int z) { return value_at(float(x) * cell_m, float(z) * cell_m); });
}

// Bilinear.
inline float value_at(const Field& field, float x_m, float z_m) {
    const int cells = field.rect().east;
    const float x = x_m * (float(cells) / landmass_m), z = z_m * (float(cells) / landmass_m);
    const int west = std::min(int(x), cells - 1), north = std::min(int(z), cells - 1);
    const auto row = [&](int at) { return mix(field(west, at), field(west + 1, at), x - float(west)); };
    return mix(row(north), row(north + 1), z - float(north));
}

inline Field resampled(const Field& field, int cells) {
    return field_of(cells, [&](float x_m, float z_m) { return value_at(field, x_m, z_m); });
}

// Each pass spreads a node over its eight neighbours. The outermost nodes stay as they are.
inline Field blurred(Field field, int passes) {
    Field rows = field;
    const SampleRect inside = field.rect().grown(-1);
    for (int pass = 0; pass < passes; ++pass) {
        for_each_sample(inside,
                        [&](int x, int z) { rows(x, z) = (field(x - 1, z) + field(x + 1, z)) / 4 + field(x, z) / 2; });
        for_each_sample(inside,
                        [&](int x, int z) { field(x, z) = (rows(x, z - 1) + rows(x, z + 1)) / 4 + rows(x, z) / 2; });
    }
    return field;
}

}  // namespace fellwalk
