// Places in the world, and the tiles that divide it. Right-handed, in metres: x east, y up, z south.
#pragma once

#include <cmath>
#include <compare>
#include <cstdint>
#include <functional>
#include <string>

#include "world/base/grid.hpp"

namespace fellwalk {

constexpr int tile_cells = 128;
constexpr int tile_samples = tile_cells + 1;
constexpr int max_level = 16;
constexpr double max_coordinate_m = 2e7;  // With the least spacing, sample indices still fit in an int.
constexpr double min_spacing_m = 0.05, max_spacing_m = 10'000;
constexpr int max_tile_index = 1 << 22;

struct GroundPos {
    double x_m = 0, z_m = 0;

    bool operator==(const GroundPos&) const = default;
};

inline double distance_m(GroundPos a, GroundPos b) {
    return std::sqrt((a.x_m - b.x_m) * (a.x_m - b.x_m) + (a.z_m - b.z_m) * (a.z_m - b.z_m));
}

struct WorldPos {
    double x_m = 0, y_m = 0, z_m = 0;

    GroundPos ground() const { return {x_m, z_m}; }
    bool operator==(const WorldPos&) const = default;
};

struct Area {
    double west_m = 0, north_m = 0, east_m = 0, south_m = 0;

    static Area around(GroundPos centre, double reach_m) {
        return {centre.x_m - reach_m, centre.z_m - reach_m, centre.x_m + reach_m, centre.z_m + reach_m};
    }

    bool empty() const { return east_m <= west_m || south_m <= north_m; }
    GroundPos centre() const { return {(west_m + east_m) / 2, (north_m + south_m) / 2}; }

    GroundPos nearest(GroundPos to) const {
        return {std::clamp(to.x_m, west_m, east_m), std::clamp(to.z_m, north_m, south_m)};
    }

    bool contains(GroundPos place) const { return nearest(place) == place; }

    double distance_m(GroundPos to) const { return fellwalk::distance_m(nearest(to), to); }

    Area overlap(const Area& other) const {
        return {std::max(west_m, other.west_m), std::max(north_m, other.north_m), std::min(east_m, other.east_m),
                std::min(south_m, other.south_m)};
    }
};

struct Box {
    Area area;
    double low_m = 0, high_m = 0;

    double distance_m(WorldPos to) const {
        const double across_m = area.distance_m(to.ground()), up_m = std::clamp(to.y_m, low_m, high_m) - to.y_m;
        return std::sqrt(across_m * across_m + up_m * up_m);
    }
};

// A square of the quadtree. Quadrants are numbered north-west, north-east, south-west, south-east.
struct TileKey {
    int level = 0, x = 0, z = 0;

    TileKey parent() const { return {level + 1, x >> 1, z >> 1}; }
    TileKey child(int quadrant) const { return {level - 1, 2 * x + (quadrant & 1), 2 * z + (quadrant >> 1)}; }
    int quadrant() const { return (x & 1) + 2 * (z & 1); }

    // Indexed across the whole world, at this key's level.
    SampleRect samples() const { return {x * tile_cells, z * tile_cells, (x + 1) * tile_cells, (z + 1) * tile_cells}; }

    // The same ground, among the samples of the parent.
    SampleRect samples_in_parent() const { return samples().halved(); }

    // As in the path of an exported image: "0/3_-2".
    std::string name() const { return std::to_string(level) + "/" + std::to_string(x) + "_" + std::to_string(z); }

    auto operator<=>(const TileKey&) const = default;  // NOLINT(modernize-use-nullptr): it mistakes the implicit 0.
};

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, GroundPos& place) {
    return stream.real(place.x_m, -max_coordinate_m, max_coordinate_m) &&
           stream.real(place.z_m, -max_coordinate_m, max_coordinate_m);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, WorldPos& place) {
    return stream.real(place.x_m, -max_coordinate_m, max_coordinate_m) &&
           stream.real(place.y_m, -max_coordinate_m, max_coordinate_m) &&
           stream.real(place.z_m, -max_coordinate_m, max_coordinate_m);
}

template <class Stream>
[[nodiscard]] bool serialize(Stream& stream, TileKey& key) {
    return stream.integer(key.level, 0, max_level) && stream.integer(key.x, -max_tile_index, max_tile_index) &&
           stream.integer(key.z, -max_tile_index, max_tile_index);
}

}  // namespace fellwalk

template <>
struct std::hash<fellwalk::TileKey> {
    size_t operator()(const fellwalk::TileKey& key) const noexcept {
        return size_t(key.x) * 0x9e3779b97f4a7c15U + size_t(key.z) * 0xc2b2ae3d27d4eb4fU + size_t(key.level);
    }
};
