// Reading a rectangle of samples that crosses the borders of tiles.
#pragma once

#include <glm/glm.hpp>

#include <algorithm>
#include <bit>

#include "world/base/maths.hpp"
#include "world/tiles/tile_pyramid.hpp"

namespace fellwalk {

// The indices of the tiles that cover `rect`.
inline SampleRect tiles_under(const SampleRect& rect) {
    constexpr int shift = std::countr_zero(unsigned(tile_cells));
    return {rect.west >> shift, rect.north >> shift, (rect.east - 1) >> shift, (rect.south - 1) >> shift};
}

template <class Visit>
void for_each_held_tile(const TilePyramid& tiles, int level, const SampleRect& rect, Visit&& visit) {
    for_each_sample(tiles_under(rect), [&](int x, int z) {
        if (const HeldTile* held = tiles.find({level, x, z})) visit(*held);
    });
}

// One image of the tiles. It is zero where they lack it, and empty if they all do.
template <class T>
Grid<T> gather(const TilePyramid& tiles, int level, const SampleRect& rect, Grid<T> Tile::*image) {
    Grid<T> gathered;
    for_each_held_tile(tiles, level, rect, [&](const HeldTile& held) {
        const Grid<T>& part = *held.tile.*image;
        if (gathered.empty() && !part.empty()) gathered = Grid<T>(rect);
        gathered.paste(part);
    });
    return gathered;
}

// Changes whenever the samples that were added to it do.
struct SamplesVersion {
    uint64_t newest_revision = 0;
    int tile_count = 0;

    void add(const TilePyramid& tiles, int level, const SampleRect& rect) {
        for_each_held_tile(tiles, level, rect, [&](const HeldTile& held) {
            newest_revision = std::max(newest_revision, held.revision_over(rect));
            ++tile_count;
        });
    }

    bool operator==(const SamplesVersion&) const = default;
};

// All that `rect` passes over as it moves by so many samples.
inline SampleRect swept(const SampleRect& rect, glm::vec2 by) {
    const glm::ivec2 low = glm::min(glm::floor(by), 0.0F), high = glm::max(glm::ceil(by), 0.0F);
    return SampleRect{rect.west + low.x, rect.north + low.y, rect.east + high.x, rect.south + high.y}.grown(1);
}

// (x, z) counts from the grid's own corner, and lies short of its far sides.
inline float bilinear(const Grid<float>& grid, float x, float z) {
    const int column = int(x), row = int(z), width = grid.rect().width();
    const float* corner = &grid.values()[row * width + column];
    const float east = x - float(column);
    return mix(mix(corner[0], corner[1], east), mix(corner[width], corner[width + 1], east), z - float(row));
}

}  // namespace fellwalk
