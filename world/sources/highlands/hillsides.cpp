#include "world/sources/highlands/hillsides.hpp"

namespace fellwalk {
namespace {

// Points are shaped a batch at a time, in loops with no branches, which the compiler turns into vector instructions.
constexpr int batch_size = 16;
using Lanes = std::array<float, batch_size>;

struct Batch {
    Lanes x_m, z_m, height_m;
    Lanes east, south;  // The gradient that gullies follow.
    Lanes steepness, cragginess;
    Lanes rib;   // From -1 in a gully to 1 on a rib, as the octaves so far have it.
    Lanes room;  // From 0 on their crests and beds, which finer gullies must not break, to 1 on their sides.
    Lanes hollow;
};

struct Octave {
    float width_m, depth, hollowness;
};

constexpr std::array<Octave, 4> gully_octaves{
    {{430, 0.075F, 0.45F}, {205, 0.07F, 0.5F}, {97, 0.06F, 0.35F}, {46, 0.04F, 0.15F}}};

// Catmull-Rom weights of four nodes, and of the slope between them.
struct Spline {
    explicit Spline(float m) : first(int(m / node_m) - 1) {
        const float t = m / node_m - float(first + 1), u = 1 - t;
        value = {-t * u * u / 2, u * (1 + t - 1.5F * t * t), t * (1 + u - 1.5F * u * u), -u * t * t / 2};
        // A B-spline's, which is smoother, so that gullies do not swerve at every node.
        slope = {-u * u / 2, t * (1.5F * t - 2), u * (2 - 1.5F * u), t * t / 2};
    }

    int first;
    std::array<float, 4> value{}, slope{};
};

void read_nodes(const Landmass& land, const Spline& column, const Spline& row, Batch& batch, int lane) {
    float height_m = 0, east_m = 0, south_m = 0;
    for (int j = 0; j < 4; ++j) {
        const float* nodes = &land.heights_m(column.first, row.first + j);
        const auto weighted = [&](const std::array<float, 4>& by) {
            return (by[0] * nodes[0] + by[1] * nodes[1]) + (by[2] * nodes[2] + by[3] * nodes[3]);
        };
        height_m += row.value[j] * weighted(column.value);
        east_m += row.value[j] * weighted(column.slope);
        south_m += row.slope[j] * weighted(column.value);
    }
    batch.height_m[lane] = height_m;
    batch.east[lane] = east_m / node_m;
    batch.south[lane] = south_m / node_m;
    batch.steepness[lane] = value_at(land.steepness, batch.x_m[lane], batch.z_m[lane]);
    batch.rib[lane] = value_at(land.crests, batch.x_m[lane], batch.z_m[lane]);
}

constexpr float unit(float value) {
    return std::min(std::max(value, 0.0F), 1.0F);
}

// Nearly a sine, of an angle in turns.
inline float wave(float turns) {
    const float half_turns = 1 - 2 * (turns - float(int(turns + 64) - 64));
    return 4 * half_turns * (1 - std::abs(half_turns));
}

// Stripes that run down the slope, blended from a wave at each corner of a lattice cell. Their sides turn the gradient,
// so that the next octave branches off them. After the erosion filters of Clay John, Felix Westin and Rune Johansen.
void cut_gullies(Batch& batch, const Octave& octave, float strength, uint32_t seed) {
    const float per_cell = 0.8F / octave.width_m, waves_per_cell = 1 / 0.8F, depth = octave.depth * strength;
    for (int lane = 0; lane < batch_size; ++lane) {
        const float slope = std::sqrt(squared(batch.east[lane]) + squared(batch.south[lane]) + 1e-8F);
        const float across_x = -batch.south[lane] / slope, across_z = batch.east[lane] / slope;
        const float x = batch.x_m[lane] * per_cell, z = batch.z_m[lane] * per_cell;
        const int west = int(x), north = int(z);
        const float east_by = x - float(west), south_by = z - float(north);
        const float east_share = east_by * east_by * (3 - 2 * east_by),
                    south_share = south_by * south_by * (3 - 2 * south_by);
        float cosine = 0, sine = 0;
        const auto add_corner = [&](int dx, int dz, float share) {
            const float turns =
                waves_per_cell * (across_x * (east_by - float(dx)) + across_z * (south_by - float(dz))) +
                0.5F * white_noise(seed, west + dx, north + dz);
            cosine += share * wave(turns + 0.25F);
            sine += share * wave(turns);
        };
        add_corner(0, 0, (1 - east_share) * (1 - south_share));
        add_corner(1, 0, east_share * (1 - south_share));
        add_corner(0, 1, (1 - east_share) * south_share);
        add_corner(1, 1, east_share * south_share);
        const float gain = 1 / std::sqrt(squared(cosine) + squared(sine) + 0.06F);
        cosine *= gain;
        sine *= gain;

        // Straight sides between sharp ribs and beds, on rock; and rounder ones on soil.
        const float creased = (std::sqrt(1 + cosine) - std::sqrt(1 - cosine)) * 0.8F;
        const float shape = mix(0.8F * cosine, creased, batch.cragginess[lane]);
        const float room = batch.room[lane],
                    size = depth * batch.steepness[lane] * (0.55F + 0.6F * batch.cragginess[lane]);
        const float rib = mix(batch.rib[lane], shape, room);
        batch.height_m[lane] += size * octave.width_m * rib;
        batch.hollow[lane] -= octave.hollowness * rib;
        batch.east[lane] -= 5.5F * size * room * sine * across_x;
        batch.south[lane] -= 5.5F * size * room * sine * across_z;
        batch.rib[lane] = rib;
        batch.room[lane] = std::sqrt(room) * (0.35F + 0.65F * unit(1.6F * std::abs(sine)));
    }
}

Lanes noise_over(const Batch& batch, uint32_t seed, float width_m) {
    Lanes noise;
    const float along = 0.8F / width_m, across = 0.6F / width_m;
    for (int lane = 0; lane < batch_size; ++lane) {
        noise[lane] = smooth_noise(seed, along * batch.x_m[lane] + across * batch.z_m[lane],
                                   along * batch.z_m[lane] - across * batch.x_m[lane]);
    }
    return noise;
}

void shape_batch(Batch& batch, const HighlandsSettings& settings, uint32_t seed) {
    const Lanes strata = noise_over(batch, seed + 1, 900), knolls = noise_over(batch, seed + 2, 170),
                hummocks = noise_over(batch, seed + 3, 53);
    const auto per_relief = float(1 / settings.relief_m), aridity = float(1 - ramp(0.1, 0.35, settings.wetness));
    for (int lane = 0; lane < batch_size; ++lane) {
        const float slope = std::sqrt(squared(batch.east[lane]) + squared(batch.south[lane]));
        batch.room[lane] = 1 - squared(1 - unit(slope / (0.9F * batch.steepness[lane] + 0.01F)));
        batch.cragginess[lane] =
            unit(2.5F * (batch.height_m[lane] * per_relief - 0.35F) + 0.5F * strata[lane] + aridity) *
            unit(3 * batch.steepness[lane]);
        batch.hollow[lane] = 0;
    }
    const auto strength = float(mix(0.6, 1.4, settings.erosion));
    for (size_t octave = 0; octave < gully_octaves.size(); ++octave)
        cut_gullies(batch, gully_octaves[octave], strength, derive_seed(seed, uint32_t(octave)));

    const float per_band = 1 / mix(330.0F, 110.0F, aridity);
    for (int lane = 0; lane < batch_size; ++lane) {
        const float steepness = batch.steepness[lane], crags = batch.cragginess[lane] * steepness;
        float height_m = batch.height_m[lane];
        height_m += unit(0.2F + 0.05F * height_m) * (0.9F + 7 * steepness) * (knolls[lane] + 0.22F * hummocks[lane]) +
                    crags * (22 * (0.3F - std::abs(knolls[lane])) + 6 * (0.3F - std::abs(hummocks[lane])));

        // Hard beds of rock stand out as bands of cliff, each with a slope of rubble under it.
        const float bed = height_m * per_band + mix(1.2F, 0.15F, aridity) * strata[lane] +
                          mix(0.1F, 0.04F, aridity) * knolls[lane] + 8;
        const float up_bed = bed - float(int(bed));
        const float cliff = unit((up_bed - 0.7F) * (1 / 0.3F));
        const float banding =
            unit(4 * steepness - mix(1.6F, 0.3F, aridity)) * unit(aridity + 0.25F - 1.6F * strata[lane]);
        height_m += banding * mix(0.2F, 0.5F, aridity) / per_band * (cliff * cliff * (3 - 2 * cliff) - up_bed + 0.35F);
        batch.hollow[lane] =
            batch.hollow[lane] * unit(3 * steepness) + banding * 0.8F * unit(1 - 5 * std::abs(up_bed - 0.62F));

        // Waves flatten the shore into a beach.
        batch.height_m[lane] = height_m * (1 - 0.65F / (1 + squared(height_m * 0.11F)));
    }
}

}  // namespace

void shape_hillsides(const Window& window, const HighlandsSettings& settings, Field& heights_m, Field& hollows) {
    const SampleRect& rect = window.rect;
    std::vector<Spline> columns;
    for (int x = rect.west; x <= rect.east; ++x) columns.emplace_back(window.x_m(x));

    Batch batch{};
    std::array<std::pair<int, int>, batch_size> samples{};
    int filled = 0;
    const auto finish_batch = [&] {
        shape_batch(batch, settings, window.land->seed);
        for (int lane = 0; lane < filled; ++lane) {
            const auto [x, z] = samples[lane];
            heights_m(x, z) = batch.height_m[lane];
            hollows(x, z) = batch.hollow[lane];
        }
        filled = 0;
    };
    for (int z = rect.north; z <= rect.south; ++z) {
        const Spline row(window.z_m(z));
        for (int x = rect.west; x <= rect.east; ++x) {
            samples[filled] = {x, z};
            batch.x_m[filled] = window.x_m(x);
            batch.z_m[filled] = window.z_m(z);
            read_nodes(*window.land, columns[x - rect.west], row, batch, filled);
            if (++filled == batch_size) finish_batch();
        }
    }
    finish_batch();
}

}  // namespace fellwalk
