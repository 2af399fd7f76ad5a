#include "tools/world/exchange/importing/plan.hpp"

#include "world/base/maths.hpp"

namespace fellwalk {
namespace {

constexpr double default_relief_m = 1'024;  // With 8 or 16 bits, a level is then a power of two, and is kept exactly.
constexpr double usual_slope = 0.25;
constexpr double finest_step_m = 1.0 / 1'024;

Result<> choose_scale(ImportPlan& plan, const RasterFile& file, const ImportOptions& options) {
    const std::optional<Interval> range_m = options.source_range_m ? options.source_range_m : file.range_m;
    const Interval possible = file.possible.value_or(Interval{0, 1});
    if (range_m) {
        if (file.values == Values::metres && !file.possible)
            return fail("holds real heights, so --source-range does not apply");
        plan.unit_m = (range_m->high - range_m->low) / (possible.high - possible.low);
        plan.zero_m = range_m->low - possible.low * plan.unit_m;
    } else if (file.values == Values::levels) {
        plan.unit_m = default_relief_m / (file.possible ? possible.high + 1 : 1);
        plan.notes.push_back(
            fmt::format("It gives no scale of heights, so 0 to {} became 0 to {:.6g} m (--source-range)", possible.high,
                        plan.metres(possible.high)));
    } else if (file.unit_is_open) {
        plan.unit_m = options.hints.unit_m.value_or(1);
    }
    plan.smooths_terraces = possible.high == 255 && !options.keeps_terraces;
    if (plan.smooths_terraces) plan.notes.emplace_back("The terraces of its 8 bits were smoothed (--keep-terraces)");
    return {};
}

void choose_cell(ImportPlan& plan, const RasterFile& file, const Tally& tally, const ImportOptions& options) {
    GroundPos& cell = plan.map.cell;
    plan.georeference = file.siting.georeference;
    if (options.source_spacing_m) {
        cell = {*options.source_spacing_m, *options.source_spacing_m};
        if (!plan.georeference || !file.siting.cell) return;
        plan.georeference->x_per_m *= file.siting.cell->x_m / cell.x_m;
        plan.georeference->y_per_m *= file.siting.cell->z_m / cell.z_m;
    } else if (file.siting.cell) {
        cell = *file.siting.cell;
    } else {
        const double natural_m = std::clamp(tally.mean_step() * plan.unit_m / usual_slope, 1.0, 64.0);
        cell.x_m = cell.z_m = std::exp2(std::round(std::log2(natural_m)));
        plan.notes.push_back(fmt::format(
            "It gives no spacing, so it got {} m, which makes its slopes natural (--source-spacing)", cell.x_m));
    }
}

// The usual range, unless giving up some of its spare room would keep every height exactly.
HeightRange choose_range(const ImportPlan& plan, const Tally& tally) {
    const double lowest_m = plan.metres(tally.lowest), highest_m = plan.metres(tally.highest);
    const HeightRange usual = HeightRange::around(lowest_m, highest_m);
    const double grain_m = tally.grain() * plan.unit_m;
    int exponent = 0;
    if (plan.smooths_terraces || grain_m < finest_step_m || std::frexp(grain_m, &exponent) != 0.5) return usual;
    const double spare_steps = max_step - (highest_m - lowest_m) / grain_m;
    if (grain_m >= usual.step_m || spare_steps < 0) return usual;
    return {lowest_m - std::floor(spare_steps / 2) * grain_m, grain_m};
}

void choose_climate(ImportPlan& plan, const RasterFile& file, const Tally& tally, const ImportOptions& options) {
    ImportedMap& map = plan.map;
    // The snow line falls from about 5,000 m in the tropics to near the sea in the Arctic.
    if (const std::optional<double> latitude = file.siting.latitude_degrees)
        map.snow_line_m = mix(5'000.0, 300.0, ramp(24.0, 70.0, std::abs(*latitude)));
    map.snow_line_m = options.snow_line_m.value_or(map.snow_line_m);

    const bool is_real = file.values == Values::metres || options.source_range_m || file.range_m;
    if (options.has_no_sea || !is_real || plan.metres(tally.highest) <= 0) return;
    // Surveys give the sea as flat ground at 0, which water at 0 would not cover.
    constexpr double wading_depth_m = 0.75;
    if (plan.zero_m == 0 && tally.zeros * 50 > tally.known && tally.zeros > tally.negatives) {
        map.sea_level_m = wading_depth_m;
    } else if (file.values == Values::metres && file.siting.latitude_degrees && tally.negatives * 50 > tally.known) {
        map.sea_level_m = 0;
    }
    if (map.sea_level_m)
        plan.notes.push_back(fmt::format("It has a sea, which was put at {} m (--no-sea)", *map.sea_level_m));
}

}  // namespace

Result<ImportPlan> plan_import(const RasterFile& file, const Tally& tally, const ImportOptions& options) {
    ImportPlan plan{.map = {.raster = file.size}, .notes = file.notes};
    if (const Result<> scaled = choose_scale(plan, file, options); !scaled) return fail(scaled);
    choose_cell(plan, file, tally, options);
    ImportedMap& map = plan.map;
    const GroundPos size{file.size.east * map.cell.x_m, file.size.south * map.cell.z_m};
    const double spacing_m =
        options.spacing_m.value_or(std::min(options.max_spacing_m, std::max(map.finer_cell_m(), min_spacing_m)));
    const double lowest_m = plan.metres(tally.lowest), highest_m = plan.metres(tally.highest);
    const Result<> fits = first_failure(
        {check_range("the source's spacing", map.finer_cell_m(), 0.001, max_coordinate_m),
         check_range("the map's width", size.x_m, min_spacing_m, max_coordinate_m),
         check_range("the map's depth", size.z_m, min_spacing_m, max_coordinate_m),
         check_range("the spacing", spacing_m, min_spacing_m, std::min({max_spacing_m, size.x_m, size.z_m})),
         check_range("the lowest height", lowest_m, -max_height_m, max_height_m),
         check_range("the highest height", highest_m, -max_height_m, max_height_m)});
    if (!fits) return fail(fits);
    map.shape = {spacing_m, choose_range(plan, tally), size};
    map.lowest = map.shape.range.step(lowest_m);
    map.highest = map.shape.range.step(highest_m);
    choose_climate(plan, file, tally, options);
    if (map.source_level() > 0) plan.notes.emplace_back("Detail finer than the source is made up as it is visited");
    return plan;
}

}  // namespace fellwalk
