#include "world/imported/imported_source.hpp"

#include "world/imported/resampling.hpp"
#include "world/sources/ground_cover.hpp"

namespace fellwalk {

Heights ImportedSource::heights(int level, const SampleRect& rect) const {
    const WorldShape& shape = map_.shape;
    if (level < map_.stored_level() || level > shape.top_level()) return resample_heights(map_, blocks_, level, rect);
    const SampleRect tiles = shape.tiles_over(shape.extent(), level);
    return blocks_.read(Layer::summary, level, {0, 0, tiles.width() * tile_cells, tiles.depth() * tile_cells}, rect);
}

Landscape ImportedSource::landscape(int level, const SampleRect& rect) const {
    if (!map_.weights.empty()) return {heights(level, rect), {resample_weights(map_, blocks_, level, rect)}};
    const Climate climate{.snow_line_m = float(map_.snow_line_m), .has_sea = map_.sea_level_m.has_value()};
    return clothe({level, heights(level, rect.grown(1))}, map_.shape, climate);
}

Result<Tile> ImportedSource::tile(TileKey key) const {
    Tile made;
    const Result<> read = blocks_.watch([&] {
        made = make_tile(*this, key);
        if (key.level > map_.source_level()) made.stop_errors = blocks_.find({Layer::summary, key})->stop_errors;
    });
    return read.map([&] { return std::move(made); });
}

}  // namespace fellwalk
