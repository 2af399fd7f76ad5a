#include "tools/world/commands/commands.hpp"

#include "tools/world/reports.hpp"

namespace fellwalk {

CLI::App& Commands::add(CLI::App& parent, const char* name, const char* purpose, Action action) {
    // The innermost subcommand's callback runs first.
    return *parent.add_subcommand(name, purpose)->callback([this, action = std::move(action)] {
        chosen_ = chosen_ ? chosen_ : action;
    });
}

Commands::Action Commands::on_world(WorldAction action) {
    return [this, action = std::move(action)] {
        return open_world(world, area ? area->centre() : place).and_then([&](const auto& opened) {
            return action(*opened);
        });
    };
}

CLI::App& Commands::add_on_world(CLI::App& parent, const char* name, const char* purpose, WorldAction action) {
    CLI::App& command = add(parent, name, purpose, on_world(std::move(action)));
    command.add_option("WORLD", world, "A .fell file, or fell://HOST:PORT")->required();
    return command;
}

void Commands::add_area(CLI::App& command) {
    add_parsed_option(command, "--area", area, parse_area,
                      "In metres from its north-west corner (default: all of a finite world, or around the start)")
        ->type_name("X,Z,WIDTH,DEPTH");
}

void Commands::add_level(CLI::App& command, const char* help) {
    command.add_option("--level", level, help)->type_name("N")->capture_default_str();
}

Result<> change(WorldAccess& world, const Command& command) {
    return world.execute(command).map([&](const Outcome& outcome) { print_outcome(outcome, world.info().shape); });
}

}  // namespace fellwalk
