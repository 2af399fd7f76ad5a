#include "world/sources/highlands/hillsides.hpp"

#include "world/sources/branchless.hpp"

namespace fellwalk {
namespace {

// Points are shaped a batch at a time, in loops with no branches, which the compiler turns into vector instructions.
constexpr int batch_size = 32;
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
    {{520, 0.08F, 0.45F}, {240, 0.07F, 0.5F}, {110, 0.055F, 0.35F}, {50, 0.035F, 0.15F}}};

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

// Nearly a sine, of an angle in turns.
inline float wave(float turns) {
    const float half_turns = 1 - 2 * (turns - float(int(turns + 64) - 64));
    return 4 * half_turns * (1 - std::abs(half_turns));
}

// Waves whose crests run down the slope.
struct Stripes {
    Lanes across_x{}, across_z{};  // Along the contour.
    Lanes cosine{}, sine{};
};

// Each corner of a lattice cell has a wave of its own phase, and they blend into one that follows the slope as it
// turns.
Stripes stripes_over(const Batch& batch, float width_m, uint32_t seed) {
    constexpr float waves_per_cell = 1.25F;
    const float per_cell = 1 / (waves_per_cell * width_m);
    Stripes stripes;
    for (int lane = 0; lane < batch_size; ++lane) {
        const float per_slope = 1 / std::sqrt(squared(batch.east[lane]) + squared(batch.south[lane]) + 1e-8F);
        stripes.across_x[lane] = -batch.south[lane] * per_slope;
        stripes.across_z[lane] = batch.east[lane] * per_slope;
    }
    const auto fade = [](float away) { return 1 - away * away * (3 - 2 * std::abs(away)); };
    for (int corner = 0; corner < 4; ++corner) {
        for (int lane = 0; lane < batch_size; ++lane) {
            const float x = batch.x_m[lane] * per_cell, z = batch.z_m[lane] * per_cell;
            const int corner_x = int(x) + corner % 2, corner_z = int(z) + corner / 2;
            const float east_by = x - float(corner_x), south_by = z - float(corner_z);
            const float turns =
                waves_per_cell * (stripes.across_x[lane] * east_by + stripes.across_z[lane] * south_by) +
                0.5F * white_noise(seed, corner_x, corner_z);
            const float share = fade(east_by) * fade(south_by);
            stripes.cosine[lane] += share * wave(turns + 0.25F);
            stripes.sine[lane] += share * wave(turns);
        }
    }
    return stripes;
}

// The sides of one octave's gullies turn the gradient, so that the next octave's branch off them. After the erosion
// filters of Clay John, Felix Westin and Rune Skovbo Johansen.
void cut_gullies(Batch& batch, Octave octave, float strength, uint32_t seed) {
    const Stripes stripes = stripes_over(batch, octave.width_m, seed);
    const float depth = octave.depth * strength;
    for (int lane = 0; lane < batch_size; ++lane) {
        // Where the corners disagree, their blend is faint.
        const float gain = 1 / std::sqrt(squared(stripes.cosine[lane]) + squared(stripes.sine[lane]) + 0.06F);
        const float cosine = gain * stripes.cosine[lane], sine = gain * stripes.sine[lane];

        // Straight sides between sharp ribs and beds, on rock; and rounder ones on soil.
        const float creased = (std::sqrt(1 + cosine) - std::sqrt(1 - cosine)) * 0.8F;
        const float shape = mix(0.8F * cosine, creased, batch.cragginess[lane]);
        const float room = batch.room[lane],
                    size = depth * batch.steepness[lane] * (0.55F + 0.6F * batch.cragginess[lane]);
        const float rib = mix(batch.rib[lane], shape, room);
        batch.height_m[lane] += size * octave.width_m * rib;
        batch.hollow[lane] -= octave.hollowness * rib;
        batch.east[lane] -= 5.5F * size * room * sine * stripes.across_x[lane];
        batch.south[lane] -= 5.5F * size * room * sine * stripes.across_z[lane];
        batch.rib[lane] = rib;
        batch.room[lane] = std::sqrt(room) * (0.35F + 0.65F * saturate(1.6F * std::abs(sine)));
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
    const Lanes strata = noise_over(batch, seed + 1, 900), knolls = noise_over(batch, seed + 2, 190),
                hummocks = noise_over(batch, seed + 3, 71), stones = noise_over(batch, seed + 4, 27);
    const auto per_relief = float(1 / settings.relief_m), aridity = float(1 - ramp(0.1, 0.35, settings.wetness));
    for (int lane = 0; lane < batch_size; ++lane) {
        const float slope = std::sqrt(squared(batch.east[lane]) + squared(batch.south[lane]));
        batch.room[lane] = 1 - squared(1 - saturate(slope / (0.9F * batch.steepness[lane] + 0.01F)));
        batch.cragginess[lane] =
            saturate(2.5F * (batch.height_m[lane] * per_relief - 0.35F) + 0.5F * strata[lane] + aridity) *
            saturate(3 * batch.steepness[lane]);
        batch.hollow[lane] = 0;
    }
    const auto strength = float(mix(0.6, 1.4, settings.erosion));
    for (size_t octave = 0; octave < gully_octaves.size(); ++octave)
        cut_gullies(batch, gully_octaves[octave], strength, derive_seed(seed, uint32_t(octave)));

    const float per_band = 1 / mix(330.0F, 110.0F, aridity);
    for (int lane = 0; lane < batch_size; ++lane) {
        const float steepness = batch.steepness[lane], crags = batch.cragginess[lane] * steepness;
        float height_m = batch.height_m[lane];
        // Some hillsides are smooth, and others all knolls and outcrops.
        const float broken = saturate(0.45F - 1.1F * strata[lane]);
        height_m += saturate(0.2F + 0.05F * height_m) * (2.2F + (7 + 16 * broken) * steepness) *
                    (knolls[lane] + 0.33F * hummocks[lane] + 0.09F * stones[lane]);
        height_m += crags * (34 * (0.3F - std::abs(knolls[lane])) + 15 * (0.3F - std::abs(hummocks[lane])) +
                             5 * (0.3F - std::abs(stones[lane])));

        // Hard beds of rock stand out as bands of cliff, each with a slope of rubble under it.
        const float bed = height_m * per_band + mix(1.2F, 0.15F, aridity) * strata[lane] +
                          mix(0.1F, 0.04F, aridity) * knolls[lane] + 8;
        const float up_bed = bed - float(int(bed));
        const float cliff = saturate((up_bed - 0.7F) * (1 / 0.3F));
        const float banding =
            saturate(4 * steepness - mix(1.6F, 0.3F, aridity)) * saturate(aridity + 0.25F - 1.6F * strata[lane]);
        height_m += banding * mix(0.2F, 0.5F, aridity) / per_band * (cliff * cliff * (3 - 2 * cliff) - up_bed + 0.35F);
        batch.hollow[lane] =
            batch.hollow[lane] * saturate(3 * steepness) + banding * 0.8F * saturate(1 - 5 * std::abs(up_bed - 0.62F));

        // Waves flatten the shore into a beach.
        batch.height_m[lane] = height_m * (1 - 0.75F * squared(1 - rising(0, 30, std::abs(height_m))));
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
