#include "world/sources/fractal_field.hpp"

namespace fellwalk {
namespace {

// The plain mean of four neighbours leaves creases along the lattice and spikes at its corners. Taking in the
// next eight too makes the interpolation cubic: the fourth-order Neville filter of the quincunx lattice.
float interpolate(float nearest_four, float next_eight) {
    return (10 * nearest_four - next_eight) * (1.0F / 32);
}

// The centre of the cell whose north-west corner is (x, z).
float centre_of(const Grid<float>& corners, int x, int z) {
    const auto row = [&](int dz, int from, int to) { return corners(x + from, z + dz) + corners(x + to, z + dz); };
    return interpolate(row(0, 0, 1) + row(1, 0, 1), (row(-1, 0, 1) + row(2, 0, 1)) + (row(0, -1, 2) + row(1, -1, 2)));
}

// The middle of the side that runs from corner (x, z) by (Dx, Dz).
template <int Dx, int Dz>
float middle_of(const Grid<float>& corners, const Grid<float>& centres, int x, int z) {
    const auto ends = [&](int across) {
        return corners(x + across * Dz, z + across * Dx) + corners(x + across * Dz + Dx, z + across * Dx + Dz);
    };
    const auto flanks = [&](int along) {
        return centres(x + along * Dx, z + along * Dz) + centres(x + along * Dx - Dz, z + along * Dz - Dx);
    };
    return interpolate(ends(0) + flanks(0), (ends(-1) + ends(1)) + (flanks(-1) + flanks(1)));
}

}  // namespace

Grid<float> subdivide(const Grid<float>& corners, const SampleRect& rect, uint32_t seed, const Grid<float>& sizes) {
    const SampleRect cells = cells_under(rect);
    const auto offset = [&](int x, int z, int dx, int dz) {
        return sizes(x, z) * white_noise(seed, 2 * x + dx, 2 * z + dz);
    };
    const auto centres =
        Grid<float>::from(cells.grown(1), [&](int x, int z) { return centre_of(corners, x, z) + offset(x, z, 1, 1); });
    const auto north_sides = Grid<float>::from(
        cells, [&](int x, int z) { return middle_of<1, 0>(corners, centres, x, z) + offset(x, z, 1, 0); });
    const auto west_sides = Grid<float>::from(
        cells, [&](int x, int z) { return middle_of<0, 1>(corners, centres, x, z) + offset(x, z, 0, 1); });

    Grid<float> fine({2 * cells.west, 2 * cells.north, 2 * cells.east + 1, 2 * cells.south + 1});
    for_each_sample(cells, [&](int x, int z) {
        fine(2 * x, 2 * z) = corners(x, z);
        fine(2 * x + 1, 2 * z) = north_sides(x, z);
        fine(2 * x, 2 * z + 1) = west_sides(x, z);
        fine(2 * x + 1, 2 * z + 1) = centres(x, z);
    });
    return fine.cropped(rect);
}

Grid<float> FractalField::sample(int level, const SampleRect& rect) const {
    if (level >= top_level) {
        const int shift = level - top_level;
        return Grid<float>::from(rect, [&](int x, int z) { return white_noise(seed, x << shift, z << shift); });
    }
    float size = roughness;
    for (int above = level + 1; above < top_level; ++above) size *= falloff;
    const SampleRect cells = cells_under(rect);
    return subdivide(sample(level + 1, cells.grown(3)), rect, derive_seed(seed, uint32_t(level)),
                     Grid<float>(cells.grown(1), size));
}

int level_for(double length_m, double spacing_m) {
    constexpr double half_level = 1.4142135623730951;
    int level = 0;
    for (; spacing_m * half_level < length_m; spacing_m *= 2) ++level;
    for (; spacing_m > length_m * half_level; spacing_m /= 2) --level;
    return level;
}

}  // namespace fellwalk
