// A decoded tile. Its grids are indexed across the whole world, at the tile's level. Once made, a tile is never
// changed, so any thread may share it.
#pragma once

#include <memory>

#include "world/base/png.hpp"
#include "world/coordinates.hpp"

namespace fellwalk {

constexpr int max_splat_images = 16;

using Heights = Grid<uint16_t>;  // Steps of the world's height range.
using Splat = Grid<Rgba>;        // The weights of four materials.

// B and A of a height image as Fellwalk writes them, as B * 256 + A.
constexpr uint16_t default_reserved = 0x00ff;

// For each quadrant, in steps: how far the finest ground can lie from this tile's triangles.
using StopErrors = std::array<uint16_t, 4>;

// How the shape of the land reaches a client: as height images, or as meshes that the server has baked.
enum class TerrainForm { images, mesh };

constexpr const char* name_of(TerrainForm form) {
    return form == TerrainForm::mesh ? "mesh" : "images";
}

struct BakedVertex {
    uint8_t x = 0, z = 0;  // In cells from the tile's north-west corner.
    uint16_t height = 0;

    bool operator==(const BakedVertex&) const = default;
};

struct BakedMesh {
    std::vector<BakedVertex> vertices;
    std::vector<uint16_t> indices;  // Anticlockwise, seen from above.
    uint16_t error = 0;             // No sample of the real ground lies more steps than this from it.

    bool operator==(const BakedMesh&) const = default;
};

struct Tile {
    TileKey key;
    Heights heights;
    Grid<uint16_t> reserved;    // B and A of the height image. Empty if all are the default.
    std::vector<Splat> splats;  // An empty one is all zero.
    Heights water;              // The surface of rivers and lakes, or 0. Empty if there is none.
    Grid<Rgba> objects;         // Level 0 only: a Placement for each cell. Empty if there are none.
    Grid<Rgba> cover;           // Above level 0: a Cover for each sample. Empty if there is none.
    StopErrors stop_errors{};
    BakedMesh mesh;  // Empty unless the tile is baked. Then `heights` are the mesh's: to look at, never to walk on.

    TerrainForm form() const { return mesh.indices.empty() ? TerrainForm::images : TerrainForm::mesh; }

    bool operator==(const Tile&) const = default;
};

using TilePtr = std::shared_ptr<const Tile>;

// Empty if the tile has no such image.
const Splat& splat_of(const Tile& tile, size_t index);

// Gives equal pixels one form: drops images that hold only their default.
void drop_default_images(Tile& tile);

}  // namespace fellwalk
