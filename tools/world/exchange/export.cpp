#include "tools/world/exchange/export.hpp"

#include "server/program.hpp"
#include "tools/world/exchange/exporting/job.hpp"
#include "world/base/text.hpp"

namespace fellwalk {
namespace {

constexpr double default_reach_cells = 1'024;
constexpr double max_raster_samples = 4.4e9, max_mesh_samples = 9e6;
constexpr double max_side = 262'145;

struct Format {
    std::string_view extension;
    Result<std::string> (*write)(const ExportJob&);
    bool is_mesh = false;
};

constexpr std::array<Format, 7> formats{{{".tif", write_geotiff},
                                         {".tiff", write_geotiff},
                                         {".png", write_png},
                                         {".r16", write_r16},
                                         {".raw", write_r16},
                                         {".obj", write_obj, true},
                                         {".glb", write_glb, true}}};

Result<Format> format_of(const ExportOptions& options) {
    const std::string extension = lower_case(std::filesystem::path(options.file).extension().string());
    const auto* format = std::ranges::find(formats, extension, &Format::extension);
    if (format == formats.end())
        return fail("{}: the name must end in .tif, .png, .r16, .raw, .obj or .glb", options.file);
    if (options.is_terrain_rgb && format->write != write_png) return fail("{}: Terrain-RGB needs a .png", options.file);
    if (options.range_m && (options.is_terrain_rgb || (format->write != write_png && format->write != write_r16)))
        return fail("{}: holds metres, so --range does not apply", options.file);
    return *format;
}

// The samples that lie in the area.
SampleRect samples_in(const Area& area, double cell_m) {
    constexpr double rounding = 1e-6;
    return {int(std::ceil(area.west_m / cell_m - rounding)), int(std::ceil(area.north_m / cell_m - rounding)),
            int(std::floor(area.east_m / cell_m + rounding)), int(std::floor(area.south_m / cell_m + rounding))};
}

Result<> check_size(const SampleRect& samples, const Format& format) {
    const double most = format.is_mesh ? max_mesh_samples : max_raster_samples;
    const auto [short_side, long_side] = std::minmax({samples.width(), samples.depth()});
    if (short_side < (format.is_mesh ? 2 : 1)) return fail("the area is too small to hold samples at this level");
    if (double(samples.count()) <= most && long_side <= max_side) return {};
    return fail(
        "the area has {} x {} samples, and the limit is {} a side and {:.0f} in all; choose a smaller --area "
        "or a higher --level",
        samples.width(), samples.depth(), max_side, most);
}

}  // namespace

Result<> export_area(WorldAccess& world, const ExportOptions& options) {
    const WorldShape& shape = world.info().shape;
    const Result<Format> format = check_level(shape, options.level).and_then([&] { return format_of(options); });
    if (!format) return fail(format);
    const double cell_m = shape.cell_m(options.level);
    const Result<Area> inside = area_or_default(world.info(), options.area, default_reach_cells * cell_m);
    if (!inside) return fail(inside);
    const SampleRect samples = samples_in(*inside, cell_m);
    if (const Result<> fits = check_size(samples, *format); !fits) return fits;

    // Written beside its place, so that a failure leaves no half file, and spoils no earlier one.
    const std::filesystem::path draft = options.file + ".part";
    defer_interrupts();
    const Result<std::string> note = [&] {
        Progress progress("Exporting", samples.depth());
        return format->write({world, options, samples, draft, progress});
    }();
    std::error_code error, ignored;
    if (note) std::filesystem::rename(draft, options.file, error);
    std::filesystem::remove(draft, ignored);
    if (!note) return note.error().within(options.file);
    if (error) return fail("{}: {}", options.file, error.message());
    fmt::print("Wrote {}: {} x {} samples, {:.6g} m apart, from {}\n", options.file, samples.width(), samples.depth(),
               cell_m, describe(*inside));
    if (!note->empty()) fmt::print("  {}\n", *note);
    return {};
}

}  // namespace fellwalk
