#include "tools/world/exchange/exporting/job.hpp"

#include "server/program.hpp"

namespace fellwalk {

Result<Heights> ExportJob::read_band(int first_row, const std::function<void(const Tile&)>& visit) const {
    if (interrupted()) return fail("interrupted, so nothing was written");
    const SampleRect band{samples.west, first_row, samples.east, std::min(samples.south, first_row | (tile_cells - 1))};
    // A last sample on a border is in the tile before it too, and the one after may be beyond the world.
    const TileKey first = shape().tile_at({(band.west + 0.5) * cell_m(), (band.north + 0.5) * cell_m()}, options.level);
    const int last_x = shape().tile_at({(band.east - 0.5) * cell_m(), 0}, options.level).x;
    std::vector<TileKey> keys{first};
    for (int x = first.x + 1; x <= last_x; ++x) keys.push_back({options.level, x, first.z});
    Heights steps(band);
    const Result<> read = world.read_tiles(keys, [&](const Tile& tile) {
        steps.paste(tile.heights);
        if (visit) visit(tile);
        return Result<>{};
    });
    progress.advance(band.depth());
    return read.map([&] { return std::move(steps); });
}

Result<> ExportJob::for_each_band(const std::function<Result<>(const Heights&)>& take,
                                  const std::function<void(const Tile&)>& visit) const {
    for (int row = samples.north; row <= samples.south; row = (row | (tile_cells - 1)) + 1) {
        if (const Result<> taken = read_band(row, visit).and_then(take); !taken) return taken;
    }
    return {};
}

}  // namespace fellwalk
