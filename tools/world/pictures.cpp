#include "tools/world/pictures.hpp"

#include "tools/world/elevation.hpp"
#include "tools/world/progress.hpp"
#include "world/base/files.hpp"
#include "world/base/text.hpp"
#include "world/sources/preview.hpp"
#include "world/tiles/relief_map.hpp"

namespace fellwalk {
namespace {

constexpr double default_export_reach_cells = 1'024, default_map_reach_m = 8'192;
constexpr double max_map_tiles = 17'000;
constexpr double max_preview_m = 600'000;  // About a hundred landmasses.

Result<> check_extension(const std::filesystem::path& file, std::initializer_list<std::string_view> known) {
    if (std::ranges::count(known, lower_case(file.extension().string())) > 0) return {};
    return fail("{}: the name must end in {}", file.string(), *known.begin());
}

// The samples that lie in the area.
SampleRect samples_in(const Area& area, double cell_m) {
    constexpr double rounding = 1e-6;
    return {int(std::ceil(area.west_m / cell_m - rounding)), int(std::ceil(area.north_m / cell_m - rounding)),
            int(std::floor(area.east_m / cell_m + rounding)), int(std::floor(area.south_m / cell_m + rounding))};
}

// Visits tiles that between them hold every sample of `rect`.
Result<> read_samples(WorldAccess& world, int level, const SampleRect& rect,
                      const std::function<void(const Tile&)>& visit) {
    const WorldShape& shape = world.info().shape;
    const double cell_m = shape.cell_m(level);
    const TileKey first = shape.tile_at({(rect.west + 0.5) * cell_m, (rect.north + 0.5) * cell_m}, level);
    const TileKey last = shape.tile_at({(rect.east - 0.5) * cell_m, (rect.south - 0.5) * cell_m}, level);
    std::vector<TileKey> keys;
    for_each_sample({first.x, first.z, std::max(first.x, last.x), std::max(first.z, last.z)}, [&](int x, int z) {
        keys.push_back({level, x, z});
    });
    return world.read_tiles(keys, [&](const Tile& tile) {
        visit(tile);
        return Result<>{};
    });
}

double pixel_m_of(const Area& area, int size_px) {
    return std::max(area.east_m - area.west_m, area.south_m - area.north_m) / size_px;
}

// The part of the world to draw.
Result<Area> plan_map(const WorldInfo& world, const std::filesystem::path& file, const std::optional<Area>& area,
                      int size_px) {
    return check_extension(file, {".png"})
        .and_then([&] { return area_or_default(world, area, default_map_reach_m); })
        .and_then([&](const Area& inside) {
            const size_t tiles =
                world.shape.tiles_over(inside, level_for_pixels(world.shape, pixel_m_of(inside, size_px))).count();
            return check_range("the number of tiles in the area", double(tiles), 1, max_map_tiles, "").map([&] {
                return inside;
            });
        });
}

Result<> write_map(const std::filesystem::path& file, const Image& map, const Area& area, int size_px) {
    return write_file(file, encode_png(map, Alpha::dropped)).map([&] {
        fmt::print("Wrote {}: {} x {} pixels of {:.4g} m, from {}\n", file.string(), map.rect().width(),
                   map.rect().depth(), pixel_m_of(area, size_px), describe(area));
    });
}

}  // namespace

Result<> export_heights(WorldAccess& world, const std::filesystem::path& file, const std::optional<Area>& area,
                        int level) {
    const WorldShape& shape = world.info().shape;
    const Result<Area> inside =
        first_failure({check_extension(file, {".tif", ".tiff"}), check_level(shape, level)}).and_then([&] {
            return area_or_default(world.info(), area, default_export_reach_cells * shape.cell_m(level));
        });
    if (!inside) return fail(inside);
    const SampleRect rect = samples_in(*inside, shape.cell_m(level));
    const Result<const ElevationFormats*> formats =
        check_range("the number of samples in the area", double(rect.count()), 1, max_elevation_samples, "")
            .and_then(load_elevation_formats);
    if (!formats) return fail(formats);

    Progress progress("Exporting", rect.depth());
    const auto next_rows = [&](int first_row) {
        const SampleRect band{rect.west, first_row, rect.east, std::min(rect.south, first_row | (tile_cells - 1))};
        Heights steps(band);
        return read_samples(world, level, band, [&](const Tile& tile) { steps.paste(tile.heights); }).map([&] {
            progress.advance(band.depth());
            return Grid<float>::from(band, [&](int x, int z) { return float(shape.range.metres(steps(x, z))); });
        });
    };
    // Written beside its place, so that a failure leaves no half file, and spoils no earlier one.
    const std::filesystem::path draft = file.string() + ".part";
    const Result<> written = (*formats)->write_geotiff(draft, {rect, shape.cell_m(level)}, next_rows);
    std::error_code error;
    written ? std::filesystem::rename(draft, file, error) : void(std::filesystem::remove(draft, error));
    if (!written) return written;
    if (error) return fail("{}: {}", file.string(), error.message());
    fmt::print("Wrote {}: {} x {} samples, {:.6g} m apart, from {}\n", file.string(), rect.width(), rect.depth(),
               shape.cell_m(level), describe(*inside));
    return {};
}

Result<> draw_map(WorldAccess& world, const std::filesystem::path& file, const std::optional<Area>& area, int size_px) {
    const WorldShape& shape = world.info().shape;
    const Result<Area> inside = plan_map(world.info(), file, area, size_px);
    if (!inside) return fail(inside);
    const double pixel_m = pixel_m_of(*inside, size_px);
    const int level = level_for_pixels(shape, pixel_m);

    TilePyramid tiles(shape);
    const Result<> read = world.read_tiles(tiles_over(shape, *inside, level), [&](const Tile& tile) {
        tiles.insert(std::make_shared<const Tile>(tile));
        return Result<>{};
    });
    if (!read) return read;
    return write_map(file, draw_relief(tiles, *inside, pixel_m, world.outdoors()), *inside, size_px);
}

Result<> draw_map(const GeneratorChoice& choice, const std::filesystem::path& file, const std::optional<Area>& area,
                  int size_px) {
    const Result<Generator> generator = make_generator(choice);
    if (!generator) return fail(generator);
    const Source& source = *generator->source;
    const Result<Area> inside =
        plan_map({.shape = source.shape()}, file, area.value_or(preview_area(source.shape())), size_px);
    if (!inside) return fail(inside);
    return check_range("the width of a preview", pixel_m_of(*inside, 1), 0, max_preview_m).and_then([&] {
        return write_map(file, draw_preview(source, *inside, size_px), *inside, size_px);
    });
}

}  // namespace fellwalk
