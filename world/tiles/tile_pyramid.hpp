// The tiles that one client, or a server's physics, holds in memory. One thread owns it.
#pragma once

#include <unordered_map>

#include "world/tiles/tile.hpp"
#include "world/world_shape.hpp"

namespace fellwalk {

struct Ground {
    double height_m;
    double rise_east, rise_south;  // Metres a metre.

    double slope() const { return std::sqrt(rise_east * rise_east + rise_south * rise_south); }
};

struct HeldTile {
    TilePtr tile;
    uint64_t revision;             // The pyramid's, when this tile came: copies made before it are stale.
    std::array<Box, 4> quadrants;  // Around the tile's own samples. Empty where the world has ended.
};

class TilePyramid {
public:
    explicit TilePyramid(const WorldShape& shape) : shape_(shape) {}

    const WorldShape& shape() const { return shape_; }
    const std::unordered_map<TileKey, HeldTile>& tiles() const { return tiles_; }

    // Rises with every change.
    uint64_t revision() const { return revision_; }

    // Null if it is not held.
    const HeldTile* find(TileKey key) const;

    // Replaces any tile with the same key.
    void insert(TilePtr tile);
    void erase(TileKey key);

    // The exact ground, or nothing while its level-0 tile is missing. A finite world's edge extends outward.
    std::optional<Ground> ground_at(GroundPos place) const;

private:
    WorldShape shape_;
    std::unordered_map<TileKey, HeldTile> tiles_;
    uint64_t revision_ = 0;
};

}  // namespace fellwalk
