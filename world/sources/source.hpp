// Where land comes from: a generator or an imported raster.
#pragma once

#include "world/tiles/tile.hpp"
#include "world/world_shape.hpp"

namespace fellwalk {

// The images of a Tile, over any rectangle of samples. `objects` covers the cells between them.
struct Landscape {
    Heights heights;
    std::vector<Splat> splats;
    Heights water;
    Grid<Rgba> objects, cover;
};

// Gives the same samples in any order and on any thread. Heights at one level are exactly every second sample of
// the level below.
class Source {
public:
    virtual ~Source() = default;

    virtual const WorldShape& shape() const = 0;
    virtual std::optional<double> sea_level_m() const { return std::nullopt; }

    virtual Heights heights(int level, const SampleRect& rect) const = 0;
    virtual Landscape landscape(int level, const SampleRect& rect) const = 0;
};

// One tile on its own, with stop errors estimated from its own roughness.
Tile make_tile(const Source& source, TileKey key);

// Every tile of a finite world, with measured stop errors. `keep` gets each one, children before parents, and
// may be called from several threads at once. It returns false to stop early, and so then does this.
bool make_pyramid(const Source& source, const std::function<bool(Tile)>& keep);

}  // namespace fellwalk
