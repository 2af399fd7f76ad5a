#include "tools/world/commands/commands.hpp"
#include "tools/world/reports.hpp"

namespace fellwalk {

void declare_managing(CLI::App& app, Commands& commands) {
    bool& as_json = commands.hold<bool>();
    commands
        .add_on_world(app, "info", "Describe a world",
                      [&](WorldAccess& world) {
                          print_info(world.info(), as_json);
                          return Result<>{};
                      })
        .add_flag("--json", as_json, "As JSON");

    auto& editor = commands.hold<Editor>();
    commands.add(app, "key", "Print your public key, for an editor to add", [] {
        return Identity::of_user().map([](const Identity& user) { fmt::print("{}\n", user.public_key().text()); });
    });
    const auto then_list = [](WorldAccess& world, const Command& command) {
        // Someone who has just removed themselves may no longer list the rest.
        return world.execute(command).map([&](const Outcome&) { static_cast<void>(print_editors(world)); });
    };
    CLI::App& editors = commands.add_on_world(app, "editors", "List, add and remove those who may edit", print_editors);
    editors.require_subcommand(0, 1);
    commands.add(editors, "list", "List the editors", commands.on_world(print_editors));
    CLI::App& allow = commands.add(
        editors, "add", "Let a key edit",
        commands.on_world([&, then_list](WorldAccess& world) { return then_list(world, AddEditor{editor}); }));
    CLI::App& forbid = commands.add(
        editors, "remove", "Stop a key editing",
        commands.on_world([&, then_list](WorldAccess& world) { return then_list(world, RemoveEditor{editor.key}); }));
    for (CLI::App* command : {&allow, &forbid})
        add_parsed_option(*command, "KEY", editor.key, PublicKey::parse, "As `fellwalk-world key` prints it")
            ->required();
    allow.add_option("--name", editor.name, "Shown in the log")->check([](const std::string& name) {
        return name.size() <= max_name_bytes ? "" : fmt::format("may have {} bytes", max_name_bytes);
    });
}

}  // namespace fellwalk
