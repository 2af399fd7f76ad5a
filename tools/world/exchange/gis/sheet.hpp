// One of the files that make up a map, as GDAL reads it.
#pragma once

#include "tools/world/exchange/gis/parts.hpp"

namespace fellwalk {

struct Sheet {
    std::string name;
    GDALDatasetUniquePtr dataset;
    MapGrid grid;
    bool is_sited = false;
    bool is_alone = false;                       // It is the whole map.
    bool from_east = false, from_south = false;  // Where its first sample lies.
    Values values = Values::metres;
    std::optional<Interval> possible;
    double scale = 1, offset = 0;  // From stored values to metres.
    std::string unit_note;
};

// The rasters in a file. An archive can hold several. Errors name the file.
Result<std::vector<Sheet>> open_sheets(const std::string& file, const ReadingHints& hints);

// Draws the sheet, stretched over `place`, into the part of that which `band` covers. Its voids hide nothing.
Result<> draw_sheet(const Sheet& sheet, const SampleRect& place, Grid<float>& band);

}  // namespace fellwalk
