// All use of GDAL is behind this interface, in a module that is loaded on demand: GDAL and the hundred libraries under
// it would add a tenth of a second to every other command. The files named *_gdal.cpp are the module.
#pragma once

#include "tools/world/exchange/raster_file.hpp"

namespace fellwalk {

struct GeoTiffLayout {
    SampleRect samples;
    double cell_m = 0;
    Georeference georeference;
};

struct GisModule {
    // After either of these two, the program can open no new connection.
    bool (*knows)(const std::filesystem::path& file);
    // Several files must share their coordinate system, and are joined by it. Errors name the file.
    Result<RasterFile> (*open)(const std::vector<std::string>& files, const ReadingHints& hints);

    Result<> (*write_geotiff)(const std::filesystem::path& file, const GeoTiffLayout& layout, const RowSource& rows);
};

Result<const GisModule*> load_gis_module();

}  // namespace fellwalk
