#include "renderer/prepare/land_light.hpp"

#include <algorithm>
#include <cmath>

namespace fellwalk {
namespace {

constexpr int band_start = 12, band_end = 2 * band_start, top_band_end = 48;
constexpr int ring_reach = 3;
constexpr float penumbra = 0.03F;  // As a slope. Far wider than the sun, so that coarse samples leave no steps.
constexpr float nothing_m = -1e7F;

glm::vec2 heading_of(glm::vec3 to_light) {
    return glm::normalize(glm::vec2(to_light.x + 1e-6F, to_light.z));
}

int last_step(const TilePyramid& tiles, int level) {
    return level < tiles.shape().top_level() ? band_end : top_band_end;
}

SampleRect samples_read(const TilePyramid& tiles, int level, const SampleRect& rect, glm::vec3 to_light) {
    return swept(rect, heading_of(to_light) * float(last_step(tiles, level))).grown(ring_reach);
}

// From the level above.
Grid<float> doubled(const Grid<float>& coarse, const SampleRect& rect) {
    return Grid<float>::from(rect, [&](int x, int z) {
        const int west = x >> 1, north = z >> 1, east = (x + 1) >> 1, south = (z + 1) >> 1;
        return (coarse(west, north) + coarse(east, north) + coarse(west, south) + coarse(east, south)) / 4;
    });
}

struct Band {
    LandLight light;
    Grid<float> heights_m;
};

// Where a tile is missing, the level above stands in.
Grid<float> gather_heights(const TilePyramid& tiles, int level, const SampleRect& rect, const Grid<float>& coarse_m) {
    size_t held_count = 0;
    for_each_held_tile(tiles, level, rect, [&](const HeldTile&) { ++held_count; });
    const HeightRange& range = tiles.shape().range;
    Grid<float> heights_m = held_count == tiles_under(rect).count() || coarse_m.empty()
                                ? Grid<float>(rect, float(range.low_m))
                                : doubled(coarse_m, rect);
    for_each_held_tile(
        tiles, level, rect, [&, low_m = float(range.low_m), step_m = float(range.step_m)](const HeldTile& held) {
            const Heights& steps = held.tile->heights;
            for_each_sample(rect.overlap(steps.rect()),
                            [&](int x, int z) { heights_m(x, z) = low_m + step_m * float(steps(x, z)); });
        });
    return heights_m;
}

// Raises the shadow by the land that lies `offset` samples toward the light.
void cast_from(Band& band, glm::vec2 offset, float distance_m, float slope) {
    const glm::ivec2 whole = glm::floor(offset);
    const glm::vec2 part = offset - glm::vec2(whole);
    const float dark_drop_m = distance_m * (slope + penumbra), lit_drop_m = distance_m * (slope - penumbra);
    const SampleRect rect = band.light.dark_m.rect();
    for (int z = rect.north; z <= rect.south; ++z) {
        const float *north = &band.heights_m(rect.west + whole.x, z + whole.y),
                    *south = north + band.heights_m.rect().width();
        float *dark_m = &band.light.dark_m(rect.west, z), *lit_m = &band.light.lit_m(rect.west, z);
        for (int i = 0; i < rect.width(); ++i) {
            const float height_m =
                mix(mix(north[i], north[i + 1], part.x), mix(south[i], south[i + 1], part.x), part.y);
            dark_m[i] = std::max(dark_m[i], height_m - dark_drop_m);
            lit_m[i] = std::max(lit_m[i], height_m - lit_drop_m);
        }
    }
}

void add_hollowness(Band& band, float cell_m) {
    const Grid<float>& at = band.heights_m;
    for_each_sample(band.light.hollowness.rect(), [&](int x, int z) {
        const auto pair = [&](int dx, int dz) { return at(x + dx, z + dz) + at(x - dx, z - dz); };
        const float ring_m = (pair(ring_reach, 0) + pair(0, ring_reach) + pair(2, 2) + pair(2, -2)) / 8;
        band.light.hollowness(x, z) += std::max(0.0F, ring_m - at(x, z)) / (ring_reach * cell_m);
    });
}

Band trace(const TilePyramid& tiles, int level, const SampleRect& rect, glm::vec3 to_light, int first_step) {
    const bool is_top = level >= tiles.shape().top_level();
    const Band far = is_top ? Band{} : trace(tiles, level + 1, rect.halved(), to_light, band_start);
    const auto inherit = [&](const Grid<float>& coarse, float at_top) {
        return is_top ? Grid<float>(rect, at_top) : doubled(coarse, rect);
    };
    Band band{
        {inherit(far.light.dark_m, nothing_m), inherit(far.light.lit_m, nothing_m), inherit(far.light.hollowness, 0)},
        gather_heights(tiles, level, samples_read(tiles, level, rect, to_light), far.heights_m)};
    const auto cell_m = float(tiles.shape().cell_m(level));
    const float slope = to_light.y / std::max(0.01F, std::hypot(to_light.x, to_light.z));
    for (int step = first_step; step < last_step(tiles, level); ++step)
        cast_from(band, heading_of(to_light) * float(step), cell_m * float(step), slope);
    add_hollowness(band, cell_m);
    return band;
}

}  // namespace

LandLight light_land(const TilePyramid& tiles, int level, const SampleRect& rect, glm::vec3 to_light) {
    // Nearer than this, the slope's own shading does the work.
    constexpr int first_step = 3;
    return trace(tiles, level, rect, to_light, first_step).light;
}

SamplesVersion land_light_version(const TilePyramid& tiles, int level, SampleRect rect, glm::vec3 to_light) {
    SamplesVersion version;
    for (; level <= tiles.shape().top_level(); ++level, rect = rect.halved())
        version.add(tiles, level, samples_read(tiles, level, rect, to_light));
    return version;
}

}  // namespace fellwalk
