// The pixels of the `objects` and `cover` images.
#pragma once

#include "world/tiles/tile.hpp"

namespace fellwalk {

// It stands on the ground in the middle of its cell, turned about z, then x, then y.
struct Placement {
    static constexpr int y_steps = 64, tilt_steps = 32;  // To a full turn, anticlockwise seen from the axis's tip.

    uint16_t id = 0;  // 0 is no object.
    uint8_t y_turn = 0, x_turn = 0, z_turn = 0;

    static constexpr Placement of(Rgba pixel) {
        return {uint16_t(pixel[0] << 8 | pixel[1]), uint8_t((pixel[2] >> 5) << 3 | pixel[3] >> 5),
                uint8_t(pixel[2] & 31), uint8_t(pixel[3] & 31)};
    }

    constexpr Rgba pixel() const {
        return {uint8_t(id >> 8), uint8_t(id), uint8_t((y_turn >> 3) << 5 | x_turn), uint8_t(y_turn << 5 | z_turn)};
    }

    bool operator==(const Placement&) const = default;
};

// What stands around one sample of distant land.
struct Cover {
    static constexpr int counted_cells = 4'096;

    uint8_t density = 0;  // How many objects of this kind stand in `counted_cells` cells of level 0.
    uint8_t kind = 0;     // Their id. Every id from 255 up is 255.

    static constexpr Cover of(Rgba pixel) { return {pixel[0], pixel[1]}; }
    constexpr Rgba pixel() const { return {density, kind, 0, 255}; }
};

// Opaque, so that an image editor shows it.
constexpr Rgba no_cover = Cover{}.pixel();

// Each is indexed by the sample at its north-west corner.
inline SampleRect cells_of(TileKey key) {
    const SampleRect samples = key.samples();
    return {samples.west, samples.north, samples.east - 1, samples.south - 1};
}

inline SampleRect corners_of(const SampleRect& cells) {
    return {cells.west, cells.north, cells.east + 1, cells.south + 1};
}

// Where an object stands.
inline GroundPos middle_of_cell(int x, int z, double spacing_m) {
    return {(x + 0.5) * spacing_m, (z + 0.5) * spacing_m};
}

}  // namespace fellwalk
