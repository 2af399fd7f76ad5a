#include "world/imported/detail.hpp"

#include "world/base/maths.hpp"

namespace fellwalk {
namespace {

constexpr double widest_cells = 2.2;  // Of the source. It holds anything wider itself.
constexpr double octave = 0.47;       // Not a half, so that the lattices never line up.
constexpr double narrowest_bump_cells = 2.5, narrowest_gully_cells = 7;
constexpr int max_gully_octaves = 4;
constexpr float gully_length = 2;  // In gully widths.

uint32_t corner_hash(int64_t x, int64_t z, uint32_t salt) {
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
    const int64_t west = int64_t(x) - int(x < 0), north = int64_t(z) - int(z < 0);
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

}  // namespace

float Detail::rise_m(GroundPos place, float rise_east, float rise_south) const {
    const float slope = std::sqrt(rise_east * rise_east + rise_south * rise_south);
    if (slope < 1e-4F) return 0;
    const double widest_m = widest_cells * source_cell_m;
    // Some hillsides are smooth and some are broken.
    const float brokenness = ramp(-0.45F, 0.35F, bumps(place, 6 * widest_m, 0));
    const float cliff = smooth_ramp(0.65F, 1.15F, slope + 0.2F * brokenness - 0.1F);
    const float gully_depth = smooth_ramp(0.12F, 0.7F, slope) * (0.02F + 0.08F * brokenness) + 0.05F * cliff;
    const float bump_height = 0.025F * ramp(0.0F, 0.06F, slope) + 0.05F * ramp(0.05F, 0.5F, slope);

    float total_m = 0;
    GroundPos turned = place;
    double width_m = widest_m;
    for (int index = 0; width_m >= narrowest_bump_cells * spacing_m; ++index, width_m *= octave) {
        turned = {0.8 * turned.x_m + 0.6 * turned.z_m, 0.8 * turned.z_m - 0.6 * turned.x_m};
        const float bump = bumps(turned, width_m, 2 * index + 1);
        // Folding the noise gives crags their edges.
        float rise = bump_height * bump + 0.26F * cliff * (0.2F - std::abs(bump));
        if (index < max_gully_octaves && width_m >= narrowest_gully_cells * spacing_m && gully_depth > 0) {
            const double wander_m = 0.6 * width_m * bump;
            const float across_east = -rise_south / slope, across_south = rise_east / slope;
            rise += gully_depth / float(1 + index) *
                    gullies({place.x_m + wander_m * across_east, place.z_m + wander_m * across_south}, width_m,
                            2 * index + 2, across_east, across_south);
        }
        total_m += rise * float(width_m);
    }
    return total_m;
}

}  // namespace fellwalk
