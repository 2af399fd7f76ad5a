// The first half of an import: from files to a raster of numbers with no voids.
#pragma once

#include "tools/world/exchange/importing/scratch.hpp"
#include "tools/world/exchange/importing/tally.hpp"

namespace fellwalk {

// Takes the share of a job that has just been done.
using Advance = std::function<void(double)>;

struct LoadedRaster {
    RasterFile file;  // Brought up to date: its values are metres or levels.
    ScratchRaster samples;
    Tally tally;  // From before the voids were filled.
};

// The samples go to a scratch file beside `world`.
Result<LoadedRaster> load_raster(const std::vector<std::string>& files, const ReadingHints& hints,
                                 const std::filesystem::path& world, const Advance& advance);

}  // namespace fellwalk
