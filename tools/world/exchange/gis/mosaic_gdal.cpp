// Joins sheets into one raster, at the finest of their resolutions.

#include <ogr_spatialref.h>

#include "tools/world/exchange/gis/sheet.hpp"

namespace fellwalk {
namespace {

constexpr double least_covered_share = 0.3;

Result<> check_joinable(const Sheet& first, const Sheet& other) {
    if (!other.is_sited) return fail("{}: does not say where it lies, so it cannot be joined to others", other.name);
    const OGRSpatialReference *a = first.dataset->GetSpatialRef(), *b = other.dataset->GetSpatialRef();
    const std::array<const char*, 3> loosely{"IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES",
                                             "CRITERION=EQUIVALENT_EXCEPT_AXIS_ORDER_GEOGCRS", nullptr};
    if (a == nullptr || b == nullptr ? a != b : a->IsSame(b, loosely.data()) == 0)
        return fail("{} and {} have different coordinate systems; gdalwarp can convert one", first.name, other.name);
    if (first.values != other.values) return fail("{} and {} encode their heights differently", first.name, other.name);
    return {};
}

Result<MapGrid> grid_around(const std::vector<Sheet>& sheets) {
    MapGrid whole = sheets.front().grid;
    if (sheets.size() == 1) return whole;
    double east = whole.east(), south = whole.south(), covered = 0;
    for (const Sheet& sheet : sheets) {
        if (const Result<> joinable = check_joinable(sheets.front(), sheet); !joinable) return fail(joinable);
        const MapGrid& grid = sheet.grid;
        whole = {std::min(whole.west, grid.west), std::max(whole.north, grid.north),
                 std::min(whole.cell_x, grid.cell_x), std::min(whole.cell_y, grid.cell_y)};
        east = std::max(east, grid.east());
        south = std::min(south, grid.south());
        covered += (grid.east() - grid.west) * (grid.north - grid.south());
    }
    const double share = covered / ((east - whole.west) * (whole.north - south));
    if (share < least_covered_share)
        return fail("the files do not adjoin: they cover {:.0f}% of the land between them", 100 * share);
    const auto cells = [](double count) { return int(std::lround(std::min(count, 1e9))); };
    whole.size =
        SampleRect::of_size(cells((east - whole.west) / whole.cell_x), cells((whole.north - south) / whole.cell_y));
    return whole;
}

SampleRect place_in(const MapGrid& whole, const MapGrid& part) {
    const auto column = [&](double x) { return int(std::lround((x - whole.west) / whole.cell_x)); };
    const auto row = [&](double y) { return int(std::lround((whole.north - y) / whole.cell_y)); };
    return {column(part.west), row(part.north), column(part.east()) - 1, row(part.south()) - 1};
}

// Unless the file has been resampled since it was exported.
void restore_own_spacing(GDALDataset& dataset, const MapGrid& grid, Siting& siting) {
    const CPLStringList item(CSLTokenizeString(dataset.GetMetadataItem(spacing_item)));
    if (item.size() != 2 || CPLAtof(item[1]) != grid.cell_x || !siting.georeference) return;
    const double spacing_m = CPLAtof(item[0]);
    siting.cell = {spacing_m, spacing_m};
    siting.georeference->x_per_m = grid.cell_x / spacing_m;
    siting.georeference->y_per_m = grid.cell_y / spacing_m;
}

}  // namespace

Result<RasterFile> open_with_gdal(const std::vector<std::string>& files, const ReadingHints& hints) {
    start_gdal_offline();
    const auto sheets = std::make_shared<std::vector<Sheet>>();
    for (const std::string& file : files) {
        Result<std::vector<Sheet>> opened = open_sheets(file, hints);
        if (!opened) return fail(opened);
        std::ranges::move(*opened, std::back_inserter(*sheets));
    }
    const Result<MapGrid> whole = grid_around(*sheets);
    if (!whole) return fail(whole);
    Sheet& first = sheets->front();
    first.is_alone = sheets->size() == 1;

    RasterFile raster{first.dataset->GetDriver()->GetMetadataItem(GDAL_DMD_LONGNAME), whole->size, first.values,
                      first.possible};
    raster.unit_is_open = first.values == Values::colours;
    if (!first.is_alone) raster.format += fmt::format(", {} files joined", sheets->size());
    if (!first.unit_note.empty()) raster.notes.push_back(first.unit_note);
    if (first.is_sited) raster.siting = site_grid(*whole, first.dataset->GetSpatialRef(), raster.notes);
    restore_own_spacing(*first.dataset, *whole, raster.siting);
    raster.read = [sheets, grid = *whole](const RowSink& sink) {
        Grid<float> band;
        return for_each_band(grid.size, [&](const SampleRect& rect) {
            band = Grid<float>(rect, std::numeric_limits<float>::quiet_NaN());
            for (const Sheet& sheet : *sheets) {
                const Result<> drawn = draw_sheet(sheet, sheet.is_alone ? grid.size : place_in(grid, sheet.grid), band);
                if (!drawn) return drawn;
            }
            return sink(band);
        });
    };
    return raster;
}

}  // namespace fellwalk
