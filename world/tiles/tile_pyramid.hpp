// The tiles that one client, or a server's physics, holds in memory. One thread owns it.
#pragma once

#include <unordered_map>

#include "world/outdoors/outdoors.hpp"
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
    uint64_t revision = 0;         // The pyramid's, when this tile came or was last replaced.
    std::array<Box, 4> quadrants;  // Around ground and water, at finer levels too. Empty beyond the world.

    // When each block of samples last changed, so that a small edit makes only a little work stale.
    static constexpr int block_shift = 3;
    Grid<uint64_t> block_revisions;

    uint64_t revision_over(const SampleRect& samples) const;

    // Encloses the samples that changed after `since`.
    SampleRect changed_since(uint64_t since) const;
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

    // The level-0 tile with these indices. Null if it is not held, or only as a baked mesh.
    const Tile* exact_tile(int x, int z) const;

    // The exact ground, or nothing while its exact tile is missing. A finite world's edge extends outward.
    std::optional<Ground> ground_at(GroundPos place) const;

    // For pointing and picking: by the finest tile held there, at any level.
    const Tile* finest_tile_at(GroundPos place) const;
    std::optional<Ground> best_ground_at(GroundPos place) const;

    // The surface of the river, lake or sea, where that lies above the ground. By the finest tile held there.
    std::optional<double> water_m_at(GroundPos place, const Outdoors& outdoors) const;

    // The same, but also where it lies under the ground, as beside a bank.
    std::optional<double> water_level_m_at(GroundPos place, const Outdoors& outdoors) const;

private:
    Ground ground_on(const Tile& tile, GroundPos place) const;

    WorldShape shape_;
    std::unordered_map<TileKey, HeldTile> tiles_;
    uint64_t revision_ = 0;
};

}  // namespace fellwalk
