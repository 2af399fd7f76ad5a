// The module behind elevation.hpp.

#include <gdal_priv.h>
#include <gdal_utils.h>
#include <ogr_spatialref.h>

#include <numbers>

#include "tools/world/elevation.hpp"

namespace fellwalk {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;

void start_gdal() {
    CPLSetErrorHandler(CPLQuietErrorHandler);
    CPLSetConfigOption("GDAL_PAM_ENABLED", "NO");  // No side files.
    GDALSetCacheMax64(32 << 20);                   // Every block is read or written once.
    GDALAllRegister();
    CPLErrorReset();
}

Result<GDALDatasetUniquePtr> open_one(const std::string& file) {
    // A real file only: GDAL would take some other names for a URL.
    std::error_code error;
    const std::filesystem::path path = std::filesystem::canonical(file, error);
    if (error) return fail("{}: {}", file, error.message());
    const std::array<const char*, 3> drivers{"GTiff", "SRTMHGT", nullptr};
    GDALDatasetUniquePtr dataset(GDALDataset::Open(path.c_str(), GDAL_OF_RASTER, drivers.data()));
    if (!dataset) return fail("{}: not a GeoTIFF, nor an SRTM tile named for its corner as N46E009.hgt is", file);
    if (dataset->GetRasterCount() != 1)
        return fail("{}: has {} bands, and an elevation file has one", file, dataset->GetRasterCount());
    return dataset;
}

// In its own coordinate system's units.
double area_of(GDALDataset& dataset) {
    std::array<double, 6> transform{};
    dataset.GetGeoTransform(transform.data());
    return std::abs(transform[1] * dataset.GetRasterXSize() * transform[5] * dataset.GetRasterYSize());
}

Result<GDALDatasetUniquePtr> join(const std::vector<GDALDatasetUniquePtr>& parts) {
    std::vector<GDALDatasetH> handles;
    handles.reserve(parts.size());
    for (const GDALDatasetUniquePtr& part : parts) handles.push_back(part.get());
    CPLStringList words(CSLTokenizeString("-strict -resolution highest -vrtnodata -32768"));
    const std::unique_ptr<GDALBuildVRTOptions, decltype(&GDALBuildVRTOptionsFree)> options(
        GDALBuildVRTOptionsNew(words.List(), nullptr), GDALBuildVRTOptionsFree);
    GDALDatasetUniquePtr whole(GDALDataset::FromHandle(
        GDALBuildVRT("", int(handles.size()), handles.data(), nullptr, options.get(), nullptr)));
    if (!whole) return fail("the files do not fit together: {}", CPLGetLastErrorMsg());
    double covered = 0;
    for (const GDALDatasetUniquePtr& part : parts) covered += area_of(*part);
    if (covered < 0.5 * area_of(*whole))
        return fail("the files do not adjoin: they cover {:.0f}% of the land between them",
                    100 * covered / area_of(*whole));
    whole->GetRasterBand(1)->SetUnitType(parts[0]->GetRasterBand(1)->GetUnitType());
    return whole;
}

// The size of a cell on the ground, at the middle of the map. A projection's metres can be far from true.
void measure_cell(Elevation& elevation, GDALDataset& dataset, const std::array<double, 6>& transform) {
    const OGRSpatialReference* system = dataset.GetSpatialRef();
    const double unit = system == nullptr             ? 1
                        : system->IsGeographic() != 0 ? system->GetAngularUnits()
                                                      : system->GetLinearUnits();
    elevation.cell = {std::abs(transform[1]) * unit, std::abs(transform[5]) * unit};
    if (system == nullptr || system->IsLocal() != 0) return;

    double x = transform[0] + transform[1] * dataset.GetRasterXSize() / 2,
           y = transform[3] + transform[5] * dataset.GetRasterYSize() / 2;
    if (system->IsGeographic() != 0) {
        const double latitude = y * unit, eccentricity2 = system->GetSquaredEccentricity();
        const double bulge = 1 - eccentricity2 * std::sin(latitude) * std::sin(latitude);
        const double radius_m = system->GetSemiMajor() / std::sqrt(bulge);
        elevation.cell = {elevation.cell->x_m * radius_m * std::cos(latitude),
                          elevation.cell->z_m * radius_m * (1 - eccentricity2) / bulge};
        elevation.latitude_degrees = latitude / radians_per_degree;
        return;
    }
    OGRSpatialReference degrees;
    degrees.CopyGeogCSFrom(system);
    degrees.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    const std::unique_ptr<OGRCoordinateTransformation> to_degrees(OGRCreateCoordinateTransformation(system, &degrees));
    if (!to_degrees || to_degrees->Transform(1, &x, &y) == 0) return;
    elevation.latitude_degrees = y;
    const char* projection = system->GetAttrValue("PROJECTION");
    if (projection != nullptr && std::string_view(projection) == SRS_PT_MERCATOR_1SP) {
        const double scale = std::cos(y * radians_per_degree);
        elevation.cell = {elevation.cell->x_m * scale, elevation.cell->z_m * scale};
    }
}

// Turns stored values into metres, and marks the voids. Files often use the usual marks without declaring them.
size_t decode_values(std::span<float> values, GDALRasterBand& band) {
    int has_nodata = 0;
    const auto nodata = float(band.GetNoDataValue(&has_nodata));
    const CPLString unit = CPLString(band.GetUnitType()).tolower();
    const double unit_m =
        unit == "ft" || unit.find("foot") != std::string::npos || unit.find("feet") != std::string::npos ? 0.3048 : 1;
    const double scale = band.GetScale() * unit_m, offset_m = band.GetOffset() * unit_m;
    size_t voids = 0;
    for (float& value : values) {
        const bool is_void =
            !(value > -32'767 && value < 1e9F) || value == -9'999 || (has_nodata != 0 && value == nodata);
        value = is_void ? std::numeric_limits<float>::quiet_NaN() : float(value * scale + offset_m);
        voids += is_void ? 1 : 0;
    }
    return voids;
}

Result<Elevation> read_dataset(GDALDataset& dataset) {
    const int width = dataset.GetRasterXSize(), depth = dataset.GetRasterYSize();
    if (std::min(width, depth) < 2 || size_t(width) * size_t(depth) > max_elevation_samples) {
        return fail("has {} x {} samples; the least is 2 x 2, and the most {} in all", width, depth,
                    max_elevation_samples);
    }
    std::array<double, 6> transform{};
    const bool is_placed = dataset.GetGeoTransform(transform.data()) == CE_None;
    if (is_placed && (transform[2] != 0 || transform[4] != 0)) return fail("is rotated; gdalwarp can turn it north up");

    Elevation elevation{Grid<float>(SampleRect::of_size(width, depth))};
    if (is_placed) measure_cell(elevation, dataset, transform);
    // Negative strides turn round a file that is stored south first or east first.
    const bool from_east = is_placed && transform[1] < 0, from_south = is_placed && transform[5] > 0;
    constexpr GSpacing size = sizeof(float);
    GDALRasterBand& band = *dataset.GetRasterBand(1);
    if (band.RasterIO(GF_Read, 0, 0, width, depth,
                      &elevation.heights_m(from_east ? width - 1 : 0, from_south ? depth - 1 : 0), width, depth,
                      GDT_Float32, from_east ? -size : size, (from_south ? -size : size) * width, nullptr) != CE_None) {
        return fail("is damaged ({})", CPLGetLastErrorMsg());
    }
    elevation.voids = decode_values(elevation.heights_m.values(), band);
    if (elevation.voids == elevation.heights_m.values().size()) return fail("holds no heights, only voids");

    return elevation;
}

Result<Elevation> read(const std::vector<std::string>& files) {
    start_gdal();
    std::vector<GDALDatasetUniquePtr> parts;
    for (const std::string& file : files) {
        Result<GDALDatasetUniquePtr> part = open_one(file);
        if (!part) return fail(part);
        parts.push_back(std::move(*part));
    }
    if (parts.size() > 1)
        return join(parts).and_then([](const GDALDatasetUniquePtr& whole) { return read_dataset(*whole); });
    Result<Elevation> elevation = read_dataset(*parts[0]);
    if (!elevation) return elevation.error().within(files[0]);
    return elevation;
}

Result<> write_geotiff(const std::filesystem::path& file, const GeoTiffLayout& layout, const RowSource& rows) {
    start_gdal();
    const SampleRect& samples = layout.samples;
    CPLStringList options(
        CSLTokenizeString("COMPRESS=DEFLATE ZLEVEL=1 PREDICTOR=3 BIGTIFF=IF_SAFER NUM_THREADS=ALL_CPUS"));
    GDALDatasetUniquePtr dataset(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
        std::filesystem::absolute(file).c_str(), samples.width(), samples.depth(), 1, GDT_Float32, options.List()));
    if (!dataset) return fail("{}", CPLGetLastErrorMsg());
    // Each pixel is centred on its sample. Northing is minus z.
    std::array<double, 6> transform{(samples.west - 0.5) * layout.cell_m,
                                    layout.cell_m,
                                    0,
                                    -(samples.north - 0.5) * layout.cell_m,
                                    0,
                                    -layout.cell_m};
    dataset->SetGeoTransform(transform.data());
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
    if (CPLGetLastErrorType() >= CE_Failure) return fail("{}: {}", file.string(), CPLGetLastErrorMsg());
    return {};
}

}  // namespace
}  // namespace fellwalk

extern "C" const fellwalk::ElevationFormats fellwalk_elevation_formats{fellwalk::read, fellwalk::write_geotiff};
