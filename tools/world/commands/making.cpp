#include "server/store/editors.hpp"
#include "server/store/world_file.hpp"
#include "tools/world/commands/commands.hpp"
#include "tools/world/pictures.hpp"
#include "tools/world/pregenerate.hpp"

namespace fellwalk {

void declare_making(CLI::App& app, Commands& commands) {
    auto& generator = commands.hold<DiamondSquareSettings>();
    auto& seeding = commands.hold<std::vector<double>>();
    CLI::App& create = commands.add(app, "create", "Make a generated world", [&] {
        if (!seeding.empty())
            std::tie(generator.seeding_low_m, generator.seeding_high_m) = std::pair(seeding[0], seeding[1]);
        if (seeding.empty()) generator.seed_valleys_for_height();
        return local_user()
            .and_then([&](const Editor& owner) {
                return create_generated_world(commands.world, choice_of(generator), owner);
            })
            .map([&] { fmt::print("Created {}\n", commands.world); });
    });
    create.add_option("WORLD", commands.world, "The .fell file to make")->required();
    create.add_option("--generator", "The kind of land")
        ->check(CLI::IsMember({DiamondSquareSettings::name}, CLI::ignore_case));
    create.add_option("--seed", generator.seed, "Chooses the land")->type_name("N")->capture_default_str();
    create.add_option("--max-height", generator.max_height_m, "No peak is higher")
        ->type_name("M")
        ->capture_default_str();
    create.add_option("--spacing", generator.spacing_m, "Between samples")->type_name("M")->capture_default_str();
    create.add_option("--size", generator.size_m, "The side of a finite world (default: endless)")->type_name("M");
    add_parsed_option(
        create, "--seeding-range", seeding, [](const std::string& text) { return parse_numbers(text, "LOW,HIGH"); },
        "The heights that seed the valley floors (default: 1% to 11% of the maximum)")
        ->type_name("LOW,HIGH");

    CLI::App& fill = commands.add(app, "pregenerate", "Generate an area ahead of time",
                                  [&] { return pregenerate(commands.world, commands.area, commands.level); });
    fill.add_option("WORLD", commands.world, "A .fell file")->required();
    commands.add_area(fill);
    commands.add_level(fill, "The finest level to generate");

    int& map_px = commands.hold<int>() = 1'024;
    CLI::App& map = commands.add_on_world(app, "map", "Draw a shaded map", [&](WorldAccess& world) {
        return draw_map(world, commands.path, commands.area, map_px);
    });
    map.add_option("FILE", commands.path, "A .png file")->required();
    commands.add_area(map);
    map.add_option("--size", map_px, "Pixels along the longer side")
        ->check(CLI::Range(16, 8'192))
        ->capture_default_str();
}

}  // namespace fellwalk
