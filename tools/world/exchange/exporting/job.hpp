// What the writers of each format share.
#pragma once

#include "tools/world/exchange/export.hpp"
#include "tools/world/progress.hpp"

namespace fellwalk {

struct ExportJob {
    WorldAccess& world;
    const ExportOptions& options;
    SampleRect samples;
    std::filesystem::path draft;  // Where to write.
    Progress& progress;           // In rows.

    const WorldShape& shape() const { return world.info().shape; }
    double cell_m() const { return shape().cell_m(options.level); }

    // From `first_row` to the end of its row of tiles. `visit` also sees each of the tiles.
    Result<Heights> read_band(int first_row, const std::function<void(const Tile&)>& visit = {}) const;

    // From the north, until `take` fails.
    Result<> for_each_band(const std::function<Result<>(const Heights&)>& take,
                           const std::function<void(const Tile&)>& visit = {}) const;
};

// Each gives what more the user should know, which may be nothing.
Result<std::string> write_geotiff(const ExportJob& job);
Result<std::string> write_png(const ExportJob& job);
Result<std::string> write_r16(const ExportJob& job);
Result<std::string> write_obj(const ExportJob& job);
Result<std::string> write_glb(const ExportJob& job);

}  // namespace fellwalk
