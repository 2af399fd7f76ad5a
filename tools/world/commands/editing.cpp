#include "server/edit_syntax.hpp"
#include "tools/world/commands/commands.hpp"
#include "tools/world/reports.hpp"
#include "tools/world/tile_folder.hpp"

namespace fellwalk {

namespace {

void declare_tiles(CLI::App& tiles, Commands& commands) {
    bool& overwrite = commands.hold<bool>();
    const auto add_folder_command = [&](const char* name, const char* purpose,
                                        Commands::WorldAction action) -> CLI::App& {
        CLI::App& command = commands.add_on_world(tiles, name, purpose, std::move(action));
        command.add_option("DIR", commands.path, "Holds IMAGE/LEVEL/X_Z.png")->required();
        command.add_flag("--overwrite", overwrite, "Make the other side match, whatever has changed there");
        commands.add_area(command);
        return command;
    };
    commands.add_level(
        add_folder_command("export", "Write tiles as PNG images",
                           [&](WorldAccess& world) {
                               return export_tiles(world, {commands.path, commands.area, overwrite}, commands.level);
                           }),
        "The finest level to write");
    add_folder_command("import", "Apply the painted pixels, as one step", [&](WorldAccess& world) {
        return import_tiles(world, {commands.path, commands.area, overwrite});
    });
    add_folder_command("watch", "Import each image as it is saved", [&](WorldAccess& world) {
        return watch_tiles(world, {commands.path, commands.area, overwrite});
    });
}

Result<std::vector<Edit>> edits_from(const CLI::App& command, const std::string& file, EditSyntax& syntax,
                                     const WorldAccess& world) {
    const WorldShape& shape = world.info().shape;
    if (!file.empty()) return read_edit_file(file, shape, world.outdoors());
    return syntax.take(command, {}).and_then([&](const Edit& edit) {
        return check_edit(edit, shape, world.outdoors()).map([&] { return std::vector{edit}; });
    });
}

}  // namespace

void declare_editing(CLI::App& app, Commands& commands) {
    CLI::App& height = commands.add_on_world(
        app, "height", "Print the height of the ground, in metres",
        [&](WorldAccess& world) { return print_height(world, commands.place.value_or(GroundPos{})); });
    add_place_option(height, commands.place, "The place")->required();

    declare_tiles(*app.add_subcommand("tiles", "Exchange tile images with an image editor")->require_subcommand(1),
                  commands);

    auto& syntax = commands.hold<EditSyntax>();
    CLI::App& edit =
        commands.add_on_world(app, "edit", "Change the land, or what stands on it", [&](WorldAccess& world) {
            return edits_from(*app.get_subcommand("edit"), commands.path, syntax, world)
                .and_then([&](std::vector<Edit> edits) { return change(world, ApplyEdits{std::move(edits)}); });
        });
    edit.add_option("--file", commands.path, "Edits to apply as one step, one on each line")->type_name("FILE");
    syntax.declare(edit);
    app.callback([&] {
        if (!commands.has_chosen()) throw CLI::RequiredError("A command");
        if (edit.parsed() && commands.path.empty() != syntax.was_given(edit))
            throw CLI::ValidationError("edit takes either one edit, such as raise, or --file");
    });

    size_t& log_limit = commands.hold<size_t>() = std::numeric_limits<size_t>::max();
    int64_t& revision = commands.hold<int64_t>();
    commands
        .add_on_world(app, "log", "List the revisions, newest first",
                      [&](WorldAccess& world) { return print_log(world, log_limit); })
        .add_option("--limit", log_limit, "At most this many")
        ->type_name("N");
    commands.add_on_world(app, "undo", "Reverse the latest edit, as a new revision",
                          [](WorldAccess& world) { return change(world, Undo{}); });
    commands.add_on_world(app, "redo", "Reverse the latest undo",
                          [](WorldAccess& world) { return change(world, Redo{}); });
    commands
        .add_on_world(app, "revert", "Put the land back as it was at a revision",
                      [&](WorldAccess& world) { return change(world, Revert{revision}); })
        .add_option("REVISION,--to", revision, "0 is the unedited world")
        ->required();
}

}  // namespace fellwalk
