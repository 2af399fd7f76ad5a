// A scratch copy of the tiles that one step of editing touches. Brushes read and write level-0 samples as if there
// were no tiles; the canvas keeps shared edges equal, and brings the coarser levels into line at the end.
#pragma once

#include <map>

#include "world/outdoors/stock.hpp"
#include "world/world_shape.hpp"

namespace fellwalk {

// About 40 square km at a spacing of 1 m, and 1 GB of memory.
constexpr size_t max_tiles_per_step = 2'500;

struct ChangedTile {
    TilePtr before;
    Tile after;
};

class Canvas {
public:
    using Loader = std::function<Result<TilePtr>(TileKey)>;

    Canvas(const WorldShape& shape, Loader loader, const Outdoors& outdoors = stock_outdoors())
        : shape_(shape), loader_(std::move(loader)), outdoors_(outdoors) {}

    const WorldShape& shape() const { return shape_; }
    const Outdoors& outdoors() const { return outdoors_; }

    // The level-0 samples over `area`, as far as the world's tiles reach.
    SampleRect samples_over(const Area& area) const;

    // The cells under `area`, or the nearest that lie in the world.
    SampleRect cells_over(const Area& area) const;

    // Loads the tiles that hold these samples. Do so before reading or writing them.
    Result<> prepare(const SampleRect& rect, int level = 0);

    Heights heights(const SampleRect& rect) const;
    Heights water(const SampleRect& rect) const;
    Splat splat(size_t index, const SampleRect& rect) const;
    Grid<Rgba> objects(const SampleRect& cells) const;

    // False if that image is absent from all the tiles here.
    bool has_splat(size_t index, const SampleRect& rect) const;

    void set_heights(const Heights& heights);
    void set_reserved(const Grid<uint16_t>& reserved);
    void set_water(const Heights& water);
    void set_splat(size_t index, const Splat& splat);

    // The cover of the levels above follows both of these, around what changed.
    void set_objects(const Grid<Rgba>& objects);
    void set_cover(int level, const Grid<Rgba>& cover);

    // Makes the cover follow the objects in these cells, whether or not they changed.
    void recount_cover(const SampleRect& cells);

    // The nearest step that the world can hold. It counts those that had to stop at an end of the range.
    uint16_t to_step(double step);
    int64_t samples_clamped() const { return samples_clamped_; }

    // Every tile that differs, at every level.
    Result<std::vector<ChangedTile>> finish() &&;

private:
    template <class T, class ImageOf>
    Grid<T> read(int level, const SampleRect& rect, T blank, ImageOf&& image_of) const;
    template <class T, class ImageOf>
    void write(int level, const Grid<T>& values, T blank, ImageOf&& image_of);

    SampleRect tiles_holding(const SampleRect& rect, int level) const;
    Result<> load(TileKey key);
    Result<> load(const SampleRect& rect, int level);
    void outdate_cover_above(int level, const SampleRect& rect);
    Result<> update_cover();

    WorldShape shape_;
    Loader loader_;
    const Outdoors& outdoors_;
    std::map<TileKey, ChangedTile> tiles_;  // Fine levels first.
    std::map<TileKey, SampleRect> stale_cover_;
    int64_t samples_clamped_ = 0;
};

}  // namespace fellwalk
