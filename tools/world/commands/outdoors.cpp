#include "tools/world/commands/outdoors.hpp"

#include <fmt/format.h>

#include "server/terrain_option.hpp"
#include "tools/world/material_files.hpp"
#include "tools/world/reports.hpp"
#include "world/base/clock.hpp"
#include "world/outdoors/asset_files.hpp"
#include "world/outdoors/outdoors_format.hpp"
#include "world/outdoors/stock.hpp"

namespace fellwalk {
namespace {

constexpr const char* none = "none";

// A number, or nothing for "none".
using SeaLevel = std::optional<double>;

struct OutdoorsOptions {
    bool resets = false;
    std::optional<double> hour, day_minutes, clouds;
    std::optional<SeaLevel> sea_level_m;
    std::optional<Rgba> water_colour;
    std::string sky, water_image, water_normals;
    std::optional<TerrainForm> terrain;
};

Result<double> parse_hour(const std::string& text) {
    const bool has_minutes = text.find(':') != std::string::npos;
    std::string numbers = text;
    std::ranges::replace(numbers, ':', ',');
    const Result<std::vector<double>> parts = parse_numbers(numbers, has_minutes ? "H,M" : "H");
    const double minutes = parts && has_minutes ? parts->back() : 0;
    if (!parts || minutes < 0 || minutes >= 60) return fail("\"{}\" is not a time, such as 18:30 or 18.5", text);
    return parts->front() + minutes / 60;
}

Result<std::optional<SeaLevel>> parse_sea_level(const std::string& text) {
    if (text == none) return std::optional<SeaLevel>(std::in_place);
    return parse_numbers(text, "M").map([](const auto& numbers) { return std::optional<SeaLevel>(numbers[0]); });
}

Result<Rgba> parse_colour(const std::string& text) {
    return parse_numbers(text, "R,G,B").and_then([&](const std::vector<double>& rgb) -> Result<Rgba> {
        if (std::ranges::min(rgb) < 0 || std::ranges::max(rgb) > 255) return fail("R, G and B are from 0 to 255");
        return Rgba{uint8_t(rgb[0]), uint8_t(rgb[1]), uint8_t(rgb[2]), 255};
    });
}

void print_outdoors(const Outdoors& outdoors) {
    const int minute = int(std::lround(outdoors.hour_at(unix_time_ms()) * 60)) % (24 * 60);
    fmt::print(
        "Time       {:02}:{:02}, {}\nClouds     {}\nSea level  {}\nSky        {}\n", minute / 60, minute % 60,
        outdoors.day_minutes > 0 ? fmt::format("in a day of {} minutes", outdoors.day_minutes) : "standing still",
        outdoors.clouds, outdoors.sea_level_m ? fmt::format("{} m", *outdoors.sea_level_m) : none,
        outdoors.sky.image ? "image " + describe_asset(outdoors.sky.image) : "scattering");
    fmt::print("Water      colour {}, image {}, normals {}\nTerrain    {}\nMaterials  {}\nObjects    {}\n",
               fmt::join(std::span(outdoors.water_colour).first(3), ","), describe_asset(outdoors.water.image),
               describe_asset(outdoors.water.normals), name_of(outdoors.terrain), outdoors.materials.size(),
               outdoors.catalogue.size());
}

// The land was made for its sea, so that stays.
void reset(Outdoors& outdoors) {
    outdoors = {.materials = outdoors.materials, .sea_level_m = outdoors.sea_level_m, .catalogue = outdoors.catalogue};
}

Result<> set_outdoors(WorldAccess& world, const OutdoorsOptions& options) {
    ChangeOutdoors command{.sets_hour = options.hour || options.resets};
    std::optional<Hash> sky, water_image, water_normals;
    const auto read = [&](const std::string& path, int max_side, std::optional<Hash>& hash) -> Result<> {
        if (path.empty() || path == none) return {};
        return read_picture_as_png(path, max_side).map([&](Bytes file) { hash = attach(command, std::move(file)); });
    };
    const Result<> files =
        first_failure({read(options.sky, max_asset_side, sky), read(options.water_image, max_surface_side, water_image),
                       read(options.water_normals, max_surface_side, water_normals)});
    if (!files) return files;
    return change_outdoors(world, std::move(command), [&](Outdoors& outdoors) {
        if (options.resets) reset(outdoors);
        outdoors.hour = options.hour.value_or(outdoors.hour);
        outdoors.day_minutes = options.day_minutes.value_or(outdoors.day_minutes);
        outdoors.clouds = options.clouds.value_or(outdoors.clouds);
        outdoors.sea_level_m = options.sea_level_m.value_or(outdoors.sea_level_m);
        outdoors.water_colour = options.water_colour.value_or(outdoors.water_colour);
        outdoors.terrain = options.terrain.value_or(outdoors.terrain);
        if (!options.sky.empty()) outdoors.sky.image = sky;
        if (!options.water_image.empty()) outdoors.water.image = water_image;
        if (!options.water_normals.empty()) outdoors.water.normals = water_normals;
        const HeightRange& range = world.info().shape.range;
        return options.sea_level_m && outdoors.sea_level_m
                   ? check_range("the sea level", *outdoors.sea_level_m, range.low_m, range.high_m())
                   : Result<>{};
    });
}

}  // namespace

Hash attach(ChangeOutdoors& command, Bytes file) {
    return hash_of(command.files.emplace_back(AssetFile{std::move(file)}).bytes);
}

Result<> change_outdoors(WorldAccess& world, ChangeOutdoors command, const std::function<Result<>(Outdoors&)>& alter) {
    constexpr int max_attempts = 100;
    for (int attempt = 0; attempt < max_attempts; ++attempt) {
        command.outdoors = command.based_on = world.outdoors();
        const Result<Outcome> outcome =
            alter(command.outdoors).and_then([&] { return check_outdoors(command.outdoors); }).and_then([&] {
                return world.execute(command);
            });
        if (!outcome || !outcome->was_outdated)
            return outcome.map([&](const Outcome& done) { print_outcome(done, world.info().shape); });
    }
    return fail("other editors keep changing the outdoors; try again");
}

void name_after_file(std::string& name, std::filesystem::path& file) {
    if (file.empty()) {
        file = name;
        name = file.stem().string();
        std::ranges::replace_if(
            name, [](char c) { return c == ' ' || c == '.'; }, '-');
    }
    name = lower_case(name);
}

std::string describe_asset(const std::optional<Hash>& hash) {
    if (!hash) return none;
    return stock_file(*hash) ? "stock" : fmt::format("{:02x}", fmt::join(std::span(hash->bytes).first(4), ""));
}

void declare_outdoors(CLI::App& app, Commands& commands) {
    declare_materials(app, commands);
    declare_objects(app, commands);

    auto& options = commands.hold<OutdoorsOptions>();
    CLI::App& command = commands.add_on_world(app, "outdoors", "Show or change the time, the sky and the water",
                                              [&](WorldAccess& world) {
                                                  if (app.get_subcommand("outdoors")->parse_order().size() > 1)
                                                      return set_outdoors(world, options);
                                                  print_outdoors(world.outdoors());
                                                  return Result<>{};
                                              });
    add_parsed_option(command, "--time,--hour", options.hour, parse_hour, "The time of day, from now")
        ->type_name("HH:MM");
    command.add_option("--day-length", options.day_minutes, "How long a day lasts. At 0 the sun stands still")
        ->type_name("MINUTES");
    command.add_option("--clouds", options.clouds, "The share of the sky that they cover")->type_name("0..1");
    add_parsed_option(command, "--sea-level", options.sea_level_m, parse_sea_level, "The height of the sea")
        ->type_name("M|none");
    command.add_option("--sky", options.sky, "A panorama to show in place of the scattering sky")
        ->type_name("FILE|none");
    add_parsed_option(command, "--water-colour", options.water_colour, parse_colour, "Of deep water")
        ->type_name("R,G,B");
    command.add_option("--water-image", options.water_image, "It tints the surface")->type_name("FILE|none");
    command.add_option("--water-normals", options.water_normals, "They replace the ripples")->type_name("FILE|none");
    add_terrain_option(command, options.terrain, "What clients build the land from, unless they choose");
    command.add_flag("--reset", options.resets, "First put all of these back to their defaults, except the sea level");
}

}  // namespace fellwalk
