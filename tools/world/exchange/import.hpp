// Makes a world from elevation files.
#pragma once

#include "tools/world/exchange/raster_file.hpp"

namespace fellwalk {

struct ImportOptions {
    std::string world;
    std::vector<std::string> files;
    ReadingHints hints;
    std::optional<double> spacing_m, source_spacing_m;
    double max_spacing_m = fellwalk::max_spacing_m;  // Limits the default spacing.
    std::optional<Interval> source_range_m;
    std::string splat;
    std::optional<double> snow_line_m;
    bool keeps_terraces = false, has_no_sea = false;
};

// It streams: memory follows the source's width, and not its area.
Result<> import_world(const ImportOptions& options);

}  // namespace fellwalk
