#include "tools/world/commands/outdoors.hpp"
#include "tools/world/material_files.hpp"
#include "world/outdoors/stock.hpp"

namespace fellwalk {
namespace {

struct MaterialOptions {
    std::string name;
    SurfacePaths paths;
    std::optional<double> repeat_m, mottle, grass;
    bool resets = false;
};

Result<> list_materials(WorldAccess& world) {
    constexpr const char* row = "{:>6}  {:<16}  {:>8}  {:>6}  {:>5}  {}\n";
    fmt::print(row, "Number", "Name", "Repeat", "Mottle", "Grass", "Image");
    int number = 0;
    for (const TerrainMaterial& material : world.outdoors().materials) {
        fmt::print(row, number++, material.name, fmt::format("{} m", material.repeat_m), material.mottle,
                   material.grass, describe_asset(material.surface.image));
    }
    return {};
}

// `choose` finds or makes the material to change.
Result<> change_material(WorldAccess& world, const MaterialOptions& options,
                         const std::function<Result<TerrainMaterial*>(Outdoors&)>& choose) {
    ChangeOutdoors command;
    std::optional<Surface> surface;
    Rgba mean{};
    if (!options.paths.colour.empty()) {
        Result<SurfaceFiles> files = read_surface(options.paths);
        if (!files) return fail(files);
        surface = {attach(command, std::move(files->image)), attach(command, std::move(files->normals))};
        mean = files->mean;
    }
    return change_outdoors(world, std::move(command), [&](Outdoors& outdoors) {
        return choose(outdoors).map([&](TerrainMaterial* material) {
            if (surface) std::tie(material->surface, material->mean) = std::pair(*surface, mean);
            material->repeat_m = options.repeat_m.value_or(material->repeat_m);
            material->mottle = options.mottle.value_or(material->mottle);
            material->grass = options.grass.value_or(material->grass);
        });
    });
}

Result<> add_material(WorldAccess& world, MaterialOptions options) {
    name_after_file(options.name, options.paths.colour);
    size_t number = 0;
    return change_material(world, options,
                           [&](Outdoors& outdoors) {
                               number = outdoors.materials.size();
                               return &outdoors.materials.emplace_back(TerrainMaterial{options.name});
                           })
        .map([&] { fmt::print("Added {} as material {}\n", options.name, number); });
}

Result<> set_material(WorldAccess& world, const MaterialOptions& options) {
    return change_material(world, options, [&](Outdoors& outdoors) -> Result<TerrainMaterial*> {
        const Result<TerrainMaterial*> material = find_named("material", outdoors.materials, options.name);
        if (!material || !options.resets) return material;
        std::vector<TerrainMaterial> stock = stock_materials();
        return find_named("stock material", stock, options.name).map([&](const TerrainMaterial* original) {
            return &(**material = *original);
        });
    });
}

}  // namespace

void declare_materials(CLI::App& app, Commands& commands) {
    auto& options = commands.hold<MaterialOptions>();
    CLI::App& topic =
        *app.add_subcommand("material", "List, add and change the land's materials")->require_subcommand(1);
    commands.add_on_world(topic, "list", "List the materials", list_materials);
    CLI::App& add = commands.add_on_world(topic, "add", "Add a material, to paint with",
                                          [&](WorldAccess& world) { return add_material(world, options); });
    CLI::App& set = commands.add_on_world(topic, "set", "Change a material, wherever it lies",
                                          [&](WorldAccess& world) { return set_material(world, options); });
    add.add_option("NAME", options.name, "It may be left out, to name it after its image")->required();
    set.add_option("NAME", options.name, "As `material list` shows it")->required();
    for (CLI::App* command : {&add, &set}) {
        CLI::Option* image = command->add_option("IMAGE", options.paths.colour, "A PNG, JPEG or TGA file that tiles");
        const auto add_map = [&](const char* name, std::filesystem::path& path, const char* help) {
            CLI::Option* map = command->add_option(name, path, help)->type_name("FILE");
            if (command == &set) map->needs(image);
        };
        add_map("--normals", options.paths.normals, "Green points up (default: from the height)");
        add_map("--roughness", options.paths.roughness, "White is matt (default: nearly matt)");
        add_map("--height", options.paths.height, "White is high (default: the image's brightness)");
        command->add_option("--repeat", options.repeat_m, "How much ground the image covers (at first, 4)")
            ->type_name("M");
        command->add_option("--mottle", options.mottle, "How far the colour drifts over distance")->type_name("0..1");
        command->add_option("--grass", options.grass, "How thickly blades grow on it")->type_name("0..1");
    }
    set.add_flag("--reset", options.resets, "First put a stock material back as it was");
}

}  // namespace fellwalk
