// The choices of an import: the scale, the world's shape and the climate.
#pragma once

#include "tools/world/exchange/import.hpp"
#include "tools/world/exchange/importing/tally.hpp"
#include "world/imported/imported_map.hpp"

namespace fellwalk {

struct ImportPlan {
    ImportedMap map;
    double zero_m = 0, unit_m = 1;  // What a stored value of 0 means, and what each 1 adds.
    bool smooths_terraces = false;
    std::optional<Georeference> georeference;
    std::vector<std::string> notes;

    double metres(double value) const { return zero_m + value * unit_m; }
};

Result<ImportPlan> plan_import(const RasterFile& file, const Tally& tally, const ImportOptions& options);

}  // namespace fellwalk
