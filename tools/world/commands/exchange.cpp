#include <fmt/format.h>

#include "tools/world/commands/commands.hpp"
#include "tools/world/exchange/export.hpp"
#include "tools/world/exchange/import.hpp"

namespace fellwalk {
namespace {

Result<Interval> parse_range(std::string_view text) {
    return parse_numbers(text, "LOW,HIGH").and_then([&](const std::vector<double>& numbers) -> Result<Interval> {
        if (numbers[0] >= numbers[1]) return fail("in \"{}\", LOW must be below HIGH", text);
        return Interval{numbers[0], numbers[1]};
    });
}

Result<SampleRect> parse_size(std::string_view text) {
    std::string pair = lower_case(text);
    std::ranges::replace(pair, 'x', ',');
    const Result<std::vector<double>> sides = parse_numbers(pair, "W,H");
    const auto is_side = [](double side) { return side >= 1 && side <= 1e9 && side == std::floor(side); };
    if (!sides || !std::ranges::all_of(*sides, is_side)) return fail("\"{}\" is not WIDTHxHEIGHT, in samples", text);
    return SampleRect::of_size(int((*sides)[0]), int((*sides)[1]));
}

Result<Encoding> parse_encoding(std::string_view text) {
    if (lower_case(text) == "gray") return Encoding::grey;
    return match_name("encoding", text, encoding_names()).map([](size_t index) { return Encoding(index); });
}

Result<double> parse_unit(std::string_view text) {
    constexpr std::array units_m{1.0, 0.3048, 0.1, 0.01};
    return match_name("unit", text, std::array<std::string, 4>{"m", "ft", "dm", "cm"}).map([&](size_t index) {
        return units_m[index];
    });
}

Result<float> parse_nodata(std::string_view text) {
    if (lower_case(text) == "none") return std::numeric_limits<float>::quiet_NaN();
    return parse_numbers(text, "VALUE").map([](const std::vector<double>& numbers) {
        return float(std::clamp(numbers[0], -1e38, 1e38));
    });
}

Result<bool> parse_is_terrain_rgb(std::string_view text) {
    return match_name("encoding to export", text, std::array<std::string, 2>{"grey", "terrain-rgb"})
        .map([](size_t index) { return index == 1; });
}

void declare_import(CLI::App& app, Commands& commands) {
    auto& options = commands.hold<ImportOptions>();
    CLI::App& command = commands.add(app, "import", "Make a world from elevation files or a heightmap",
                                     [&] { return import_world(options); });
    command.add_option("WORLD", options.world, "The .fell file to make")->required();
    command
        .add_option("FILE", options.files, "GeoTIFF, SRTM, ESRI ASCII, PNG, EXR, RAW and more; or several that adjoin")
        ->required();
    command
        .add_option("--spacing", options.spacing_m,
                    "Between the world's samples (default: the source's finer spacing; less than that adds detail)")
        ->type_name("M");
    command.add_option("--max-spacing", options.max_spacing_m, "Use this spacing if the source's is coarser")
        ->type_name("M");
    command.add_option("--source-spacing", options.source_spacing_m, "Between the file's samples")->type_name("M");
    add_parsed_option(command, "--source-range", options.source_range_m, parse_range,
                      "The metres that the lowest and highest possible values mean (0 and 1 for floats)")
        ->type_name("LOW,HIGH");
    add_parsed_option(command, "--source-unit", options.hints.unit_m, parse_unit,
                      "Of the file's heights: m, ft, dm or cm")
        ->type_name("NAME");
    add_parsed_option(command, "--source-size", options.hints.size, parse_size, "Of a file with no header")
        ->type_name("WxH");
    add_parsed_option(command, "--encoding", options.hints.encoding, parse_encoding,
                      fmt::format("One of {}", fmt::join(encoding_names(), ", ")))
        ->type_name("NAME");
    add_parsed_option(command, "--nodata", options.hints.nodata, parse_nodata,
                      "A value that marks voids; or none, to take only what the file declares")
        ->type_name("VALUE");
    command.add_option("--splat", options.splat, "An RGB or RGBA picture of the first materials' weights")
        ->type_name("FILE");
    command
        .add_option("--snow-line", options.snow_line_m,
                    "Forests end 650 m below it (default: by the latitude, or 2700)")
        ->check(CLI::Range(-max_height_m, max_height_m).description(""))
        ->type_name("M");
    command.add_flag("--keep-terraces", options.keeps_terraces, "Do not smooth the steps of an 8-bit map");
    command.add_flag("--no-sea", options.has_no_sea, "Leave land at and below 0 m dry");
}

void declare_export(CLI::App& app, Commands& commands) {
    auto& options = commands.hold<ExportOptions>();
    CLI::App& command =
        commands.add_on_world(app, "export", "Write an area as a heightmap or a mesh", [&](WorldAccess& world) {
            options.world = commands.world;
            options.area = commands.area;
            options.level = commands.level;
            return export_area(world, options);
        });
    command.add_option("FILE", options.file, "A .tif, .png, .r16, .raw, .obj or .glb file")->required();
    commands.add_area(command);
    commands.add_level(command, "Each level doubles the spacing");
    add_parsed_option(command, "--encoding", options.is_terrain_rgb, parse_is_terrain_rgb,
                      "Of a PNG: grey (16 bits, the default) or terrain-rgb")
        ->type_name("NAME");
    add_parsed_option(command, "--range", options.range_m, parse_range,
                      "The metres that 0 and 65535 mean (default: the world's range, which is exact)")
        ->type_name("LOW,HIGH");
    command.add_flag("--no-objects", options.has_no_objects, "Leave trees and other objects out of a GLB");
}

}  // namespace

void declare_exchange(CLI::App& app, Commands& commands) {
    declare_import(app, commands);
    declare_export(app, commands);
}

}  // namespace fellwalk
