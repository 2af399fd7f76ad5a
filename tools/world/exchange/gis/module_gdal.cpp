// The module's entry, and its writing of GeoTIFF.

#include <gdal_frmts.h>
#include <ogr_spatialref.h>

#include "tools/world/exchange/gis/parts.hpp"

namespace fellwalk {
namespace {

bool knows(const std::filesystem::path& file) {
    start_gdal_offline();
    return GDALIdentifyDriverEx(std::filesystem::absolute(file).c_str(), GDAL_OF_RASTER, nullptr, nullptr) != nullptr;
}

// Each pixel is centred on its sample. Northing is minus z.
void place_on_map(GDALDataset& dataset, const GeoTiffLayout& layout) {
    const Georeference& map = layout.georeference;
    const double cell_x = layout.cell_m * map.x_per_m, cell_y = layout.cell_m * map.y_per_m;
    std::array<double, 6> transform{map.x + (layout.samples.west - 0.5) * cell_x,  cell_x, 0,
                                    map.y - (layout.samples.north - 0.5) * cell_y, 0,      -cell_y};
    dataset.SetGeoTransform(transform.data());
    dataset.GetRasterBand(1)->SetUnitType("m");
    // The text may come from a server, so it must not name a file or a URL.
    OGRSpatialReference system;
    if (map.system.empty() ||
        system.SetFromUserInput(map.system.c_str(), OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get()) != 0)
        return;
    system.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    dataset.SetSpatialRef(&system);
    dataset.SetMetadataItem(spacing_item, fmt::format("{} {}", layout.cell_m, cell_x).c_str());
}

Result<> write_geotiff(const std::filesystem::path& file, const GeoTiffLayout& layout, const RowSource& rows) {
    CPLSetErrorHandler(CPLQuietErrorHandler);
    CPLSetConfigOption("GDAL_PAM_ENABLED", "NO");  // No side files.
    GDALSetCacheMax64(32 << 20);                   // Every block is written once.
    GDALRegister_GTiff();
    const SampleRect& samples = layout.samples;
    CPLStringList options(
        CSLTokenizeString("COMPRESS=DEFLATE ZLEVEL=1 PREDICTOR=3 BIGTIFF=IF_SAFER NUM_THREADS=ALL_CPUS"));
    GDALDatasetUniquePtr dataset(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
        std::filesystem::absolute(file).c_str(), samples.width(), samples.depth(), 1, GDT_Float32, options.List()));
    if (!dataset) return fail("{}", CPLGetLastErrorMsg());
    place_on_map(*dataset, layout);
    CPLErrorReset();
    for (int row = samples.north; row <= samples.south && CPLGetLastErrorType() < CE_Failure;) {
        Result<Grid<float>> band = rows(row);
        if (!band) return fail(band);
        const int depth = band->rect().depth();
        if (dataset->GetRasterBand(1)->RasterIO(GF_Write, 0, row - samples.north, samples.width(), depth,
                                                band->values().data(), samples.width(), depth, GDT_Float32, 0, 0,
                                                nullptr) != CE_None)
            break;
        row += depth;
    }
    dataset.reset();
    if (CPLGetLastErrorType() >= CE_Failure) return fail("{}", CPLGetLastErrorMsg());
    return {};
}

}  // namespace
}  // namespace fellwalk

extern "C" const fellwalk::GisModule fellwalk_gis_module{fellwalk::knows, fellwalk::open_with_gdal,
                                                         fellwalk::write_geotiff};
