#include <ogr_spatialref.h>

#include "tools/world/exchange/gis/sheet.hpp"

namespace fellwalk {
namespace {

constexpr double foot_m = 0.3048;
constexpr float void_value = std::numeric_limits<float>::quiet_NaN();

// On one line.
std::string last_error() {
    return CPLString(CPLGetLastErrorMsg()).replaceAll('\n', ' ').Trim();
}

// The names by which GDAL knows the rasters in a file.
std::vector<std::string> members_of(const std::string& path) {
    const CPLString extension = CPLString(CPLGetExtension(path.c_str())).tolower();
    if (extension == "gz") return {"/vsigzip/" + path};
    if (extension != "zip") return {path};
    const std::string archive = "/vsizip/{" + path + "}/";
    const CPLStringList names(VSIReadDirRecursive(archive.c_str()));
    const CPLStringList kinds(CSLTokenizeString("hgt tif tiff asc bil flt dem img dt0 dt1 dt2 xyz nc bt ter"));
    std::vector<std::string> members;
    for (int index = 0; index < names.size(); ++index) {
        const bool is_hidden = CPLGetFilename(names[index])[0] == '.';
        if (!is_hidden && kinds.FindString(CPLGetExtension(names[index])) >= 0)
            members.push_back(archive + names[index]);
    }
    return members;
}

Result<> find_grid(Sheet& sheet) {
    GDALDataset& dataset = *sheet.dataset;
    const SampleRect size = SampleRect::of_size(dataset.GetRasterXSize(), dataset.GetRasterYSize());
    std::array<double, 6> to_map{};
    // Some drivers give pixel coordinates in place of none.
    sheet.is_sited =
        dataset.GetGeoTransform(to_map.data()) == CE_None && to_map != std::array{0.0, 1.0, 0.0, 0.0, 0.0, 1.0};
    sheet.grid.size = size;
    if (!sheet.is_sited) return {};
    if (to_map[2] != 0 || to_map[4] != 0) return fail("is rotated; gdalwarp can turn it north up");
    if (!std::isnormal(to_map[1]) || !std::isnormal(to_map[5]) || !std::isfinite(to_map[0] + to_map[3]))
        return fail("gives its cells no size, or no place");
    sheet.from_east = to_map[1] < 0;
    sheet.from_south = to_map[5] > 0;
    sheet.grid = {to_map[0] + (sheet.from_east ? to_map[1] * size.width() : 0),
                  to_map[3] + (sheet.from_south ? to_map[5] * size.depth() : 0), std::abs(to_map[1]),
                  std::abs(to_map[5]), size};
    return {};
}

double unit_m_of(Sheet& sheet) {
    const CPLString unit = CPLString(sheet.dataset->GetRasterBand(1)->GetUnitType()).tolower();
    const OGRSpatialReference* system = sheet.dataset->GetSpatialRef();
    const bool says_feet = unit.starts_with("ft") || unit.ends_with("ft") || unit.find("foot") != std::string::npos ||
                           unit.find("feet") != std::string::npos;
    if (says_feet) {
        sheet.unit_note = "Its heights are in feet, and became metres";
        return unit.find("us") != std::string::npos ? 1'200.0 / 3'937 : foot_m;
    }
    if (unit == "cm" || unit.starts_with("centim")) return 0.01;
    if (unit == "km" || unit.starts_with("kilom")) return 1'000;
    if (!unit.empty() || system == nullptr) return 1;
    if (system->IsCompound() != 0) return system->GetTargetLinearUnits("VERT_CS");
    if (system->IsProjected() == 0 || std::abs(system->GetLinearUnits() - foot_m) > 1e-4) return 1;
    sheet.unit_note = "Its grid is in feet, so its heights were taken for feet too (--source-unit)";
    return system->GetLinearUnits();
}

Result<> find_values(Sheet& sheet, const ReadingHints& hints) {
    GDALDataset& dataset = *sheet.dataset;
    const int bands = dataset.GetRasterCount();
    if (bands == 0) return fail("holds several rasters; gdalinfo lists them, and gdal_translate can take one out");
    GDALRasterBand& band = *dataset.GetRasterBand(1);
    const GDALDataType type = band.GetRasterDataType();
    if (type == GDT_Byte) sheet.possible = {0, 255};
    if (type == GDT_UInt16) sheet.possible = {0, 65'535};
    if (type == GDT_Int16) sheet.possible = {-32'768, 32'767};
    if (type == GDT_Byte && (bands == 3 || bands == 4 || (band.GetColorTable() != nullptr && !sheet.is_sited))) {
        sheet.values = Values::colours;
        return {};
    }
    const bool has_alpha = dataset.GetRasterBand(bands)->GetColorInterpretation() == GCI_AlphaBand;
    if (bands > (has_alpha ? 2 : 1) && hints.encoding != Encoding::grey)
        return fail("has {} bands; if the first holds the heights, say --encoding grey", bands);
    const double unit_m = hints.unit_m ? *hints.unit_m : unit_m_of(sheet);
    sheet.scale = band.GetScale() * unit_m;
    sheet.offset = band.GetOffset() * unit_m;
    if (sheet.scale != 1 || sheet.offset != 0) {
        sheet.possible.reset();
    } else if (!sheet.is_sited && type != GDT_Int16) {
        sheet.values = sheet.possible ? Values::levels : Values::floats;
    }
    return {};
}

Result<Sheet> open_sheet(const std::string& path, const std::string& name, const ReadingHints& hints) {
    CPLErrorReset();
    Sheet sheet{name, GDALDatasetUniquePtr(GDALDataset::Open(path.c_str(), GDAL_OF_RASTER))};
    if (!sheet.dataset && CPLGetLastErrorType() >= CE_Failure) return fail("cannot be read ({})", last_error());
    if (!sheet.dataset)
        return fail("is not in a known elevation format; if it is bare samples, give --encoding and --source-size");
    return find_grid(sheet).and_then([&] { return find_values(sheet, hints); }).map([&] { return std::move(sheet); });
}

// Some rows of a sheet, north up and stretched.
struct Window {
    const Sheet& sheet;
    SampleRect place, part;

    template <class T>
    bool read(GDALRasterBand& band, GDALDataType type, Grid<T>& grid) const {
        const SampleRect& size = sheet.grid.size;
        const double stretch = double(size.depth()) / place.depth();
        GDALRasterIOExtraArg exact;
        INIT_RASTERIO_EXTRA_ARG(exact);
        exact.eResampleAlg = sheet.values == Values::colours ? GRIORA_NearestNeighbour : GRIORA_Bilinear;
        exact.bFloatingPointWindowValidity = int(size.depth() != place.depth());
        exact.dfXSize = size.width();
        exact.dfYOff = (sheet.from_south ? place.south - part.south : part.north - place.north) * stretch;
        exact.dfYSize = std::min(part.depth() * stretch, size.depth() - exact.dfYOff);
        const int first = int(exact.dfYOff), end = std::min(size.depth(), int(std::ceil(exact.dfYOff + exact.dfYSize)));
        if (grid.rect() != part) grid = Grid<T>(part);
        if (band.RasterIO(GF_Read, 0, first, size.width(), end - first, grid.values().data(), part.width(),
                          part.depth(), type, 0, 0, &exact) != CE_None)
            return false;
        for (int z = part.north; z <= part.south && sheet.from_east; ++z)
            std::reverse(&grid(part.west, z), &grid(part.east, z) + 1);
        for (int north = part.north, south = part.south; north < south && sheet.from_south; ++north, --south)
            std::swap_ranges(&grid(part.west, north), &grid(part.east, north) + 1, &grid(part.west, south));
        return true;
    }

    bool read_colours(Grid<float>& values) const {
        const GDALColorTable* palette = sheet.dataset->GetRasterBand(1)->GetColorTable();
        std::array<Grid<uint8_t>, 3> channels;
        for (int index = 0; index < (palette != nullptr ? 1 : 3); ++index) {
            if (!read(*sheet.dataset->GetRasterBand(index + 1), GDT_Byte, channels[index])) return false;
        }
        values = Grid<float>::from(part, [&](int x, int z) {
            if (palette == nullptr) return packed_colour(channels[0](x, z), channels[1](x, z), channels[2](x, z));
            const GDALColorEntry* entry = palette->GetColorEntry(channels[0](x, z));
            return entry != nullptr ? packed_colour(entry->c1 & 255, entry->c2 & 255, entry->c3 & 255) : 0;
        });
        return true;
    }

    bool read_heights(Grid<float>& values) const {
        GDALRasterBand& band = *sheet.dataset->GetRasterBand(1);
        if (!read(band, GDT_Float32, values)) return false;
        int has_nodata = 0;
        const double declared = band.GetNoDataValue(&has_nodata);
        const float nodata = has_nodata != 0 && std::abs(declared) < 1e38 ? float(declared) : void_value;
        for (float& value : values.values()) value = value == nodata ? void_value : value;
        if (sheet.scale != 1 || sheet.offset != 0) {
            // Undeclared marks must be caught before scaling disguises them.
            for (float& value : values.values())
                value = is_usual_void_mark(value) ? void_value : float(value * sheet.scale + sheet.offset);
        }
        if (!sheet.is_sited || (band.GetMaskFlags() & GMF_PER_DATASET) == 0) return true;
        Grid<uint8_t> mask;
        if (!read(*band.GetMaskBand(), GDT_Byte, mask)) return false;
        for_each_sample(part, [&](int x, int z) { values(x, z) = mask(x, z) == 0 ? void_value : values(x, z); });
        return true;
    }
};

}  // namespace

Result<std::vector<Sheet>> open_sheets(const std::string& file, const ReadingHints& hints) {
    // A real file only: GDAL would take some other names for a URL.
    std::error_code error;
    const std::filesystem::path path = std::filesystem::absolute(file, error);
    if (error || !std::filesystem::exists(path, error)) return fail("{}: is not a file", file);
    std::vector<Sheet> sheets;
    for (const std::string& member : members_of(path.string())) {
        Result<Sheet> sheet = open_sheet(member, file, hints);
        if (!sheet) return sheet.error().within(file);
        sheets.push_back(std::move(*sheet));
    }
    if (sheets.empty()) return fail("{}: is damaged, or holds no elevation file that says where it lies", file);
    return sheets;
}

Result<> draw_sheet(const Sheet& sheet, const SampleRect& place, Grid<float>& band) {
    const Window window{sheet, place, place.overlap(band.rect())};
    if (window.part.empty()) return {};
    CPLErrorReset();
    Grid<float> own;
    Grid<float>& values = sheet.is_alone ? band : own;
    const bool is_read = sheet.values == Values::colours ? window.read_colours(values) : window.read_heights(values);
    if (!is_read || CPLGetLastErrorType() >= CE_Failure)
        return fail("{}: is damaged, or refers to something that is not a local file ({})", sheet.name, last_error());
    for_each_sample(own.rect(), [&](int x, int z) {
        if (std::isnan(band(x, z)) || (!std::isnan(own(x, z)) && is_usual_void_mark(band(x, z))))
            band(x, z) = own(x, z);
    });
    return {};
}

}  // namespace fellwalk
