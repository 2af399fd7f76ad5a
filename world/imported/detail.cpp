#include "world/imported/detail.hpp"

#include <array>
#include <tuple>

#include "world/base/maths.hpp"

namespace fellwalk {
namespace {

constexpr double widest_cells = 2.2;  // Of the source. It holds anything wider itself.
constexpr double octave = 0.47;       // Not a half, so that the lattices never line up.
constexpr double narrowest_bump_cells = 2.5, narrowest_gully_cells = 7;
constexpr int max_gully_octaves = 4;
constexpr double far_cells = 1 << 29;  // Added to a position, so that cutting off its fraction rounds it down.
constexpr float gully_length = 2;      // In gully widths.

uint32_t corner_hash(int x, int z, uint32_t salt) {
    uint32_t bits = uint32_t(x) * 0x9e3779b1U + uint32_t(z) * 0x85ebca77U + salt * 0xc2b2ae3dU;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    bits = (bits ^ bits >> 12) * 0x297a2d39U;
    return bits ^ bits >> 15;
}

// From -1 to 1.
float signed_unit(uint32_t bits) {
    return float(int(bits & 0xffff)) / 32'768.0F - 1;
}

// Blends at_corner(hash, east, south) over the corners of a lattice's cell. It is given the offset from each, in cells.
template <class AtCorner>
float blend_corners(GroundPos place, double cell_m, uint32_t salt, AtCorner&& at_corner) {
    const double x = place.x_m / cell_m, z = place.z_m / cell_m;
    const int west = int(x + far_cells) - int(far_cells), north = int(z + far_cells) - int(far_cells);
    const auto east = float(x - double(west)), south = float(z - double(north));
    const auto eased = [](float t) { return t * t * (3 - 2 * t); };
    const auto row = [&](int dz) {
        return mix(at_corner(corner_hash(west, north + dz, salt), east, south - float(dz)),
                   at_corner(corner_hash(west + 1, north + dz, salt), east - 1, south - float(dz)), eased(east));
    };
    return mix(row(0), row(1), eased(south));
}

// Perlin's gradient noise. It seldom passes 0.6 either way.
float bumps(GroundPos place, double width_m, uint32_t salt) {
    return blend_corners(place, width_m, salt, [](uint32_t hash, float east, float south) {
        return signed_unit(hash) * east + signed_unit(hash >> 16) * south;
    });
}

// Sparse Gabor noise (Lagae and others, 2009) whose stripes follow the fall line, with sharp beds between round ribs.
float gullies(GroundPos place, double width_m, uint32_t salt, float across_east, float across_south) {
    return blend_corners(place, gully_length * width_m, salt, [&](uint32_t hash, float east, float south) {
        const float stripes = gully_length * (1 + 0.3F * signed_unit(hash >> 16));
        const float phase = 8 + signed_unit(hash) + stripes * (east * across_east + south * across_south);
        const float part = phase - float(int(phase));
        return 4 * part * (1 - part) - 2.0F / 3;
    });
}

// Part of a row. Each step is a plain loop over all of it, which the compiler runs several samples at a time.
struct Strip {
    static constexpr size_t length = 16;
    template <class T>
    using Values = std::array<T, length>;

    Values<double> x_m{};
    double z_m = 0;
    Values<float> rise_east{}, rise_south{};

    [[gnu::flatten]] Values<float> rises_m(const Detail& detail) const {
        double width_m = widest_cells * detail.source_cell_m;
        // Some hillsides are smooth and some are broken.
        Values<float> patches{};
        for (size_t at = 0; at < length; ++at) patches[at] = bumps({x_m[at], z_m}, 6 * width_m, 0);
        Values<float> cliff{}, gully_depth{}, bump_height{}, across_east{}, across_south{};
        for (size_t at = 0; at < length; ++at) {
            const float slope = std::sqrt(squared(rise_east[at]) + squared(rise_south[at]));
            const float brokenness = ramp(-0.45F, 0.35F, patches[at]);
            cliff[at] = smooth_ramp(0.65F, 1.15F, slope + 0.2F * brokenness - 0.1F);
            gully_depth[at] = smooth_ramp(0.12F, 0.7F, slope) * (0.025F + 0.11F * brokenness) + 0.07F * cliff[at];
            bump_height[at] =
                0.045F * ramp(0.0F, 0.06F, slope) + (0.03F + 0.06F * brokenness) * ramp(0.05F, 0.5F, slope);
            across_east[at] = -rise_south[at] / (slope + 1e-6F);
            across_south[at] = rise_east[at] / (slope + 1e-6F);
        }
        Values<float> total_m{}, bump{};
        if (bump_height == total_m) return total_m;

        const bool has_gullies = gully_depth != total_m;
        double along = 1, aside = 0;  // Each octave's lattice is turned further, by the angle of a 3-4-5 triangle.
        for (int index = 0; width_m >= narrowest_bump_cells * detail.spacing_m; ++index, width_m *= octave) {
            std::tie(along, aside) = std::pair(0.8 * along - 0.6 * aside, 0.8 * aside + 0.6 * along);
            for (size_t at = 0; at < length; ++at) {
                bump[at] =
                    bumps({along * x_m[at] + aside * z_m, along * z_m - aside * x_m[at]}, width_m, 2 * index + 1);
                // Folding the noise gives crags their edges.
                total_m[at] +=
                    float(width_m) * (bump_height[at] * bump[at] + 0.4F * cliff[at] * (0.2F - std::abs(bump[at])));
            }
            if (!has_gullies || index >= max_gully_octaves || width_m < narrowest_gully_cells * detail.spacing_m)
                continue;
            for (size_t at = 0; at < length; ++at) {
                const double wander_m = 0.6 * width_m * bump[at];
                total_m[at] += float(width_m / (1 + index)) * gully_depth[at] *
                               gullies({x_m[at] + wander_m * across_east[at], z_m + wander_m * across_south[at]},
                                       width_m, 2 * index + 2, across_east[at], across_south[at]);
            }
        }
        return total_m;
    }
};

}  // namespace

Grid<float> Detail::rises_m(std::span<const double> xs_m, std::span<const double> zs_m, const Grid<float>& rise_east,
                            const Grid<float>& rise_south) const {
    const SampleRect& rect = rise_east.rect();
    Grid<float> rises(rect);
    for (int z = rect.north; z <= rect.south; ++z) {
        for (int x = rect.west; x <= rect.east; x += int(Strip::length)) {
            const size_t count = std::min<size_t>(Strip::length, rect.east - x + 1);
            Strip strip{.z_m = zs_m[z - rect.north]};
            std::copy_n(&xs_m[x - rect.west], count, strip.x_m.begin());
            std::copy_n(&rise_east(x, z), count, strip.rise_east.begin());
            std::copy_n(&rise_south(x, z), count, strip.rise_south.begin());
            std::copy_n(strip.rises_m(*this).begin(), count, &rises(x, z));
        }
    }
    return rises;
}

}  // namespace fellwalk
