#include "server/store/editors.hpp"
#include "server/store/world_file.hpp"
#include "tools/world/commands/commands.hpp"
#include "tools/world/generator_file.hpp"
#include "tools/world/pictures.hpp"
#include "tools/world/pregenerate.hpp"

namespace fellwalk {
namespace {

struct GeneratorOptions {
    GeneratorWishes flags;
    std::optional<std::string> file;

    Result<GeneratorChoice> choice() const { return choose_generator(flags, file); }
};

void add_parameter(CLI::App& command, const GeneratorParameter& parameter, GeneratorWishes& flags) {
    const std::string flag = fmt::format("--{}", parameter.name);
    if (command.get_option_no_throw(flag) != nullptr) return;  // The command's own meaning comes first.
    const std::string help = parameter.usual ? fmt::format("{} ({:g} to {:g}; default: {:g})", parameter.help,
                                                           parameter.low, parameter.high, *parameter.usual)
                                             : parameter.help;
    command
        .add_option_function<double>(
            flag, [&](double value) { flags.values[parameter.name] = value; }, help)
        ->type_name(*parameter.unit != '\0' ? "M" : "SHARE")
        ->group(fmt::format("For {}", parameter.generator));
}

void add_generator_options(CLI::App& command, GeneratorOptions& options) {
    GeneratorWishes& flags = options.flags;
    std::vector<std::string> presets;
    for (const GeneratorPreset& preset : generator_presets()) presets.push_back(preset.name);
    add_parsed_option(command, "--seed", flags.seed, parse_seed, "Chooses the land (default: 1)")->type_name("N");
    command.add_option("--preset", flags.preset, "A set of parameters to start from")
        ->transform(CLI::IsMember(presets, CLI::ignore_case));
    command.add_option("--generator", flags.generator, "The kind of land (default: the first)")
        ->transform(CLI::IsMember(generator_names(), CLI::ignore_case));
    command.add_option("--parameters", options.file, "A TOML file of these options, such as: relief = 900")
        ->type_name("FILE");
    for (const GeneratorParameter& parameter : generator_parameters()) add_parameter(command, parameter, flags);
    const auto take_range = [&flags](const std::string& text) {
        const Result<std::vector<double>> range = parse_numbers(text, "LOW,HIGH");
        if (!range) throw CLI::ValidationError("--seeding-range", range.error().message);
        flags.values["seeding-low"] = (*range)[0];
        flags.values["seeding-high"] = (*range)[1];
    };
    command.add_option_function<std::string>("--seeding-range", take_range, "Both of those at once")
        ->type_name("LOW,HIGH")
        ->group(fmt::format("For {}", DiamondSquareSettings::name));
}

void declare_create(CLI::App& app, Commands& commands) {
    auto& options = commands.hold<GeneratorOptions>();
    CLI::App& create = commands.add(app, "create", "Make a generated world", [&] {
        return options.choice().and_then([&](const GeneratorChoice& choice) {
            return local_user()
                .and_then([&](const Editor& owner) { return create_generated_world(commands.world, choice, owner); })
                .map([&] { fmt::print("Created {}\n", commands.world); });
        });
    });
    create.add_option("WORLD", commands.world, "The .fell file to make")->required();
    add_generator_options(create, options);
}

void declare_map(CLI::App& app, Commands& commands) {
    auto& options = commands.hold<GeneratorOptions>();
    int& size_px = commands.hold<int>() = 1'024;
    const Commands::Action map_world =
        commands.on_world([&](WorldAccess& world) { return draw_map(world, commands.path, commands.area, size_px); });
    CLI::App& map = commands.add(app, "map", "Draw a shaded map of a world, or preview a seed", [&, map_world] {
        if (commands.path.empty()) {
            return options.choice().and_then([&](const GeneratorChoice& choice) {
                return draw_map(choice, commands.world, commands.area, size_px);
            });
        }
        if (options.flags.empty() && !options.file) return map_world();
        return Result<>(
            fail("a world's generator cannot be changed; to preview another, leave out {}", commands.world));
    });
    map.add_option("WORLD", commands.world,
                   "A .fell file, or fell://HOST:PORT. Leave it out to preview what `create` would make")
        ->required();
    map.add_option("FILE", commands.path, "The .png file to write");
    commands.add_area(map);
    map.add_option("--size", size_px, "Pixels along the longer side")
        ->check(CLI::Range(16, 8'192))
        ->capture_default_str();
    add_generator_options(map, options);
}

}  // namespace

void declare_making(CLI::App& app, Commands& commands) {
    declare_create(app, commands);
    declare_map(app, commands);

    CLI::App& fill = commands.add(app, "pregenerate", "Generate an area ahead of time",
                                  [&] { return pregenerate(commands.world, commands.area, commands.level); });
    fill.add_option("WORLD", commands.world, "A .fell file")->required();
    commands.add_area(fill);
    commands.add_level(fill, "The finest level to generate");

    CLI::App& bake = commands.add(app, "bake", "Bake an area into meshes ahead of time",
                                  [&] { return bake_area(commands.world, commands.area, commands.level); });
    bake.add_option("WORLD", commands.world, "A .fell file")->required();
    commands.add_area(bake);
    commands.add_level(bake, "The finest level to bake");
}

}  // namespace fellwalk
