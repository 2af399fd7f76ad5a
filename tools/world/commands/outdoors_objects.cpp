#include "tools/world/commands/outdoors.hpp"
#include "tools/world/model_files.hpp"
#include "world/outdoors/outdoors_format.hpp"

namespace fellwalk {
namespace {

constexpr uint16_t first_free_id = 100;  // Those below are left for stock objects.

struct ObjectOptions {
    std::string name;
    std::filesystem::path file;
    ModelOptions model;
    std::optional<uint16_t> id;
    std::optional<Collider> collider;
    std::optional<bool> natural;
};

Result<Collider> parse_collider(const std::string& text) {
    if (text == "none") return Collider{};
    return parse_numbers(text, "RADIUS,HEIGHT").map([](const auto& sizes) { return Collider{sizes[0], sizes[1]}; });
}

Result<> list_objects(WorldAccess& world) {
    constexpr const char* row = "{:>5}  {:<16}  {:<16}  {:<7}  {}\n";
    fmt::print(row, "Id", "Name", "Collider", "Natural", "Model");
    for (const ObjectKind& kind : world.outdoors().catalogue) {
        const Collider& collider = kind.collider;
        fmt::print(
            row, kind.id, kind.name,
            collider.radius_m > 0 ? fmt::format("{:.2f},{:.2f} m", collider.radius_m, collider.height_m) : "none",
            kind.natural ? "yes" : "no", describe_asset(kind.model));
    }
    return {};
}

// `choose` finds or makes the kind to change.
Result<> change_object(WorldAccess& world, const ObjectOptions& options,
                       const std::function<Result<ObjectKind*>(Outdoors&)>& choose) {
    ChangeOutdoors command;
    std::string report;
    std::optional<Hash> model;
    std::optional<Collider> collider = options.collider;
    if (!options.file.empty()) {
        Result<ModelFile> file = read_model(options.file, options.model);
        if (!file) return fail(file);
        report = fmt::format("The model is {:.3g} m wide, {:.3g} m high and {:.3g} m deep, with {} triangles\n",
                             file->size_m[0], file->size_m[1], file->size_m[2], file->triangles);
        model = attach(command, std::move(file->glb));
        // A suggestion gives way to the limits. What the user typed does not.
        collider = collider.value_or(Collider{std::min(file->collider.radius_m, max_collider.radius_m),
                                              std::min(file->collider.height_m, max_collider.height_m)});
    }
    const Result<> changed = change_outdoors(world, std::move(command), [&](Outdoors& outdoors) {
        return choose(outdoors).map([&](ObjectKind* kind) {
            kind->model = model.value_or(kind->model);
            kind->collider = collider.value_or(kind->collider);
            kind->natural = options.natural.value_or(kind->natural);
        });
    });
    return changed.map([&] { fmt::print("{}", report); });
}

Result<> add_object(WorldAccess& world, ObjectOptions options) {
    name_after_file(options.name, options.file);
    uint16_t id = 0;
    return change_object(world, options,
                         [&](Outdoors& outdoors) {
                             id = options.id.value_or(first_free_id);
                             while (!options.id && outdoors.find_kind(id) != nullptr) ++id;
                             const auto after = std::ranges::upper_bound(outdoors.catalogue, id, {}, &ObjectKind::id);
                             return &*outdoors.catalogue.insert(after, {id, options.name});
                         })
        .map([&] { fmt::print("Added {} as object {}\n", options.name, id); });
}

Result<> set_object(WorldAccess& world, const ObjectOptions& options) {
    return change_object(world, options,
                         [&](Outdoors& outdoors) { return find_named("object", outdoors.catalogue, options.name); });
}

}  // namespace

void declare_objects(CLI::App& app, Commands& commands) {
    auto& options = commands.hold<ObjectOptions>();
    CLI::App& topic = *app.add_subcommand("object", "List, add and change the kinds of object")->require_subcommand(1);
    commands.add_on_world(topic, "list", "List the catalogue", list_objects);
    CLI::App& add = commands.add_on_world(topic, "add", "Add a model to the catalogue, to place with `edit`",
                                          [&](WorldAccess& world) { return add_object(world, options); });
    CLI::App& set = commands.add_on_world(topic, "set", "Change a kind of object, wherever it stands",
                                          [&](WorldAccess& world) { return set_object(world, options); });
    add.add_option("NAME", options.name, "It may be left out, to name it after its file")->required();
    set.add_option("NAME", options.name, "As `object list` shows it")->required();
    add.add_option("--id", options.id, "Its number in the objects image (default: the first free from 100)")
        ->check(CLI::Range(1, 65'535).description(""))
        ->type_name("N");
    for (CLI::App* command : {&add, &set}) {
        CLI::Option* file = command->add_option("FILE", options.file, "A glTF, GLB or OBJ file");
        CLI::Option* scale =
            command->add_option("--scale", options.model.scale, "Metres in the file's unit (default: 1)");
        CLI::Option* height = command->add_option("--height", options.model.height_m, "Scale it to this height");
        scale->type_name("M")->excludes(height->type_name("M"));
        if (command == &set) {
            for (CLI::Option* size : {scale, height}) size->needs(file);
        }
        add_parsed_option(*command, "--collider", options.collider, parse_collider,
                          "The cylinder that blocks walkers, in metres (default: fitted to the model)")
            ->type_name("RADIUS,HEIGHT|none");
        command->add_flag_function(
            "--natural,!--no-natural", [&](int64_t count) { options.natural = count > 0; },
            "Each one differs a little in size and shade, like a tree or a stone");
    }
}

}  // namespace fellwalk
