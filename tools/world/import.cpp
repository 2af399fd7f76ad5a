#include "tools/world/import.hpp"

#include "server/program.hpp"
#include "server/store/editors.hpp"
#include "server/store/world_file.hpp"
#include "tools/world/elevation.hpp"
#include "tools/world/progress.hpp"
#include "tools/world/void_filling.hpp"
#include "world/base/maths.hpp"
#include "world/sources/ground_cover.hpp"

namespace fellwalk {
namespace {

constexpr double max_world_samples = 5e9;

// Four neighbouring samples of the source, with their Catmull-Rom weights. The curve passes through every sample.
struct Taps {
    std::array<int, 4> index;
    std::array<double, 4> weight;

    Taps(double position, int last) {
        position = std::clamp(position, 0.0, double(last));
        const int before = int(position);
        const double t = position - before, u = 1 - t;
        index = {std::max(before - 1, 0), before, std::min(before + 1, last), std::min(before + 2, last)};
        weight = {-t * u * u / 2, u * (1 + t - 1.5 * t * t), t * (1 + u - 1.5 * u * u), -u * t * t / 2};
    }
};

// The elevation on square cells, resampled as each tile is asked for.
class ResampledSource final : public Source {
public:
    ResampledSource(const Elevation& elevation, GroundPos cell, double spacing_m)
        : heights_m_(elevation.heights_m), cell_(cell) {
        const auto [lowest, highest] = std::ranges::minmax(heights_m_.values());
        lowest_m_ = lowest;
        highest_m_ = highest;
        shape_ = {spacing_m, HeightRange::around(lowest, highest),
                  GroundPos{heights_m_.rect().east * cell.x_m, heights_m_.rect().south * cell.z_m}};
        // The snow line falls from about 5,000 m in the tropics to near the sea in the Arctic.
        if (elevation.latitude_degrees)
            climate_.snow_line_m = float(mix(5'000.0, 300.0, ramp(24.0, 70.0, std::abs(*elevation.latitude_degrees))));
    }

    const WorldShape& shape() const override { return shape_; }
    double lowest_m() const { return lowest_m_; }
    double highest_m() const { return highest_m_; }

    Heights heights(int level, const SampleRect& rect) const override {
        std::vector<Taps> columns, rows;
        for (int x = rect.west; x <= rect.east; ++x)
            columns.emplace_back(x * shape_.cell_m(level) / cell_.x_m, heights_m_.rect().east);
        for (int z = rect.north; z <= rect.south; ++z)
            rows.emplace_back(z * shape_.cell_m(level) / cell_.z_m, heights_m_.rect().south);
        return Heights::from(rect, [&](int x, int z) {
            const Taps &column = columns[x - rect.west], &row = rows[z - rect.north];
            double height_m = 0;
            for (int j = 0; j < 4; ++j) {
                double across_m = 0;
                for (int i = 0; i < 4; ++i) across_m += column.weight[i] * heights_m_(column.index[i], row.index[j]);
                height_m += row.weight[j] * across_m;
            }
            return shape_.range.step(std::clamp(height_m, lowest_m_, highest_m_));
        });
    }

    Landscape landscape(int level, const SampleRect& rect) const override {
        return clothe({level, heights(level, rect.grown(1))}, shape_, climate_);
    }

private:
    const Grid<float>& heights_m_;
    GroundPos cell_;
    double lowest_m_ = 0, highest_m_ = 0;
    WorldShape shape_;
    Climate climate_;
};

Result<> check_source(const ResampledSource& source) {
    const WorldShape& shape = source.shape();
    const Area extent = shape.extent();
    return first_failure(
        {check_range("the spacing", shape.spacing_m, min_spacing_m,
                     std::min({max_spacing_m, extent.east_m, extent.south_m})),
         check_range("the lowest height", source.lowest_m(), -max_height_m, max_height_m),
         check_range("the highest height", source.highest_m(), -max_height_m, max_height_m),
         check_range("the map's width", extent.east_m, min_spacing_m, max_coordinate_m),
         check_range("the map's depth", extent.south_m, min_spacing_m, max_coordinate_m),
         check_range("at this spacing, the number of samples",
                     std::ceil(extent.east_m * extent.south_m / squared(shape.spacing_m)), 0, max_world_samples, "")});
}

Result<> fill_world(const Source& source, const TileSink& sink) {
    const WorldShape& shape = source.shape();
    size_t count = 0;
    for (int level = 0; level <= shape.top_level(); ++level) count += shape.tiles_over(shape.extent(), level).count();
    Progress progress("Importing", count);
    defer_interrupts();
    const bool finished = make_pyramid(source, [&](const Tile& tile) {
        sink(tile);
        progress.advance();
        return !interrupted();
    });
    return finished ? Result<>{} : fail("interrupted, so no world was made");
}

}  // namespace

Result<> import_world(const ImportOptions& options) {
    const Result<Editor> owner = check_name_is_free(options.world).and_then(local_user);
    if (!owner) return fail(owner);
    Result<Elevation> elevation = load_elevation_formats().and_then(
        [&](const ElevationFormats* formats) { return formats->read(options.files); });
    if (!elevation) return fail(elevation);
    const std::optional<GroundPos> cell =
        options.source_spacing_m ? GroundPos{*options.source_spacing_m, *options.source_spacing_m} : elevation->cell;
    if (!cell)
        return fail("{}: does not say how far apart its samples are; give that with --source-spacing",
                    options.files[0]);

    fill_voids(elevation->heights_m);
    const ResampledSource source(*elevation, *cell, options.spacing_m.value_or(std::min(cell->x_m, cell->z_m)));
    const std::string description =
        "imported from " + std::filesystem::path(options.files[0]).filename().string() +
        (options.files.size() > 1 ? fmt::format(" and {} more", options.files.size() - 1) : "");
    const Result<> made = check_source(source).and_then([&] {
        return create_world(options.world, {source, description, *owner, {}, [&](const TileSink& sink) {
                                                return fill_world(source, sink);
                                            }});
    });
    if (!made) return made;
    const Area extent = source.shape().extent();
    fmt::print(
        "Imported {}: {:.0f} x {:.0f} m at a spacing of {:.4g} m, from {:.1f} to {:.1f} m high, with {} voids filled\n",
        options.world, extent.east_m, extent.south_m, source.shape().spacing_m, source.lowest_m(), source.highest_m(),
        elevation->voids);
    return {};
}

}  // namespace fellwalk
