#include "world/sources/fractal_field.hpp"

namespace fellwalk {
namespace {

// The finaliser of MurmurHash3: every input bit changes every output bit.
constexpr uint32_t scramble(uint32_t bits) {
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bU;
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35U;
    return bits ^ (bits >> 16);
}

// From -1 to 1.
float noise(uint32_t seed, uint32_t x, uint32_t z) {
    return float(int32_t(scramble(scramble(seed + z) + x * 0x9e3779b9U))) * 0x1p-31F;
}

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

Grid<float> FractalField::sample(int level, const SampleRect& rect) const {
    if (level >= top_level) {
        const int shift = level - top_level;
        return Grid<float>::from(rect,
                                 [&](int x, int z) { return noise(seed, uint32_t(x) << shift, uint32_t(z) << shift); });
    }
    const SampleRect cells{rect.west >> 1, rect.north >> 1, rect.east >> 1, rect.south >> 1};
    const Grid<float> corners = sample(level + 1, cells.grown(3));

    float size = roughness;
    for (int above = level + 1; above < top_level; ++above) size *= falloff;
    const uint32_t level_seed = derive_seed(seed, uint32_t(level));
    const auto offset = [&](int x, int z) { return size * noise(level_seed, uint32_t(x), uint32_t(z)); };

    const auto centres = Grid<float>::from(
        cells.grown(1), [&](int x, int z) { return centre_of(corners, x, z) + offset(2 * x + 1, 2 * z + 1); });
    const auto north_sides = Grid<float>::from(
        cells, [&](int x, int z) { return middle_of<1, 0>(corners, centres, x, z) + offset(2 * x + 1, 2 * z); });
    const auto west_sides = Grid<float>::from(
        cells, [&](int x, int z) { return middle_of<0, 1>(corners, centres, x, z) + offset(2 * x, 2 * z + 1); });

    Grid<float> fine({2 * cells.west, 2 * cells.north, 2 * cells.east + 1, 2 * cells.south + 1});
    for_each_sample(cells, [&](int x, int z) {
        fine(2 * x, 2 * z) = corners(x, z);
        fine(2 * x + 1, 2 * z) = north_sides(x, z);
        fine(2 * x, 2 * z + 1) = west_sides(x, z);
        fine(2 * x + 1, 2 * z + 1) = centres(x, z);
    });
    return fine.cropped(rect);
}

uint32_t derive_seed(uint64_t seed, uint32_t purpose) {
    return scramble(scramble(scramble(purpose + 0x9e3779b9U) + uint32_t(seed)) + uint32_t(seed >> 32));
}

int level_for(double length_m, double spacing_m) {
    constexpr double half_level = 1.4142135623730951;
    int level = 0;
    for (; spacing_m * half_level < length_m; spacing_m *= 2) ++level;
    for (; spacing_m > length_m * half_level; spacing_m /= 2) --level;
    return level;
}

}  // namespace fellwalk
