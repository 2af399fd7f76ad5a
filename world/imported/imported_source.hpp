// Land made on demand from an imported raster, as a generator makes it from a seed. It never sees edits, so they cannot
// change what it makes elsewhere.
#pragma once

#include "world/imported/blocks.hpp"
#include "world/imported/imported_map.hpp"
#include "world/sources/source.hpp"

namespace fellwalk {

class ImportedSource final : public Source {
public:
    ImportedSource(const ImportedMap& map, BlockFetch fetch) : map_(map), blocks_(std::move(fetch)) {}

    const WorldShape& shape() const override { return map_.shape; }
    std::optional<double> sea_level_m() const override { return map_.sea_level_m; }

    Heights heights(int level, const SampleRect& rect) const override;
    Landscape landscape(int level, const SampleRect& rect) const override;

    // With the errors that the import measured. Unlike the two above, it reports a block that cannot be read.
    Result<Tile> tile(TileKey key) const;

private:
    ImportedMap map_;
    mutable BlockCache blocks_;
};

}  // namespace fellwalk
