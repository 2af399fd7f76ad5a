#include "server/program.hpp"
#include "tools/world/commands/commands.hpp"

int main(int argc, char** argv) {
    using namespace fellwalk;
    Commands commands;
    const auto declare = [&](CLI::App& app) {
        app.require_subcommand(0, 1);  // With 1, a misspelt command would not be named.
        for (const auto topic : {declare_making, declare_exchange, declare_editing, declare_managing})
            topic(app, commands);
    };
    return run_program({"fellwalk-world", "Makes, reads and edits Fellwalk worlds, in a file or on a running server."},
                       argc, argv, declare, [&] { return commands.run(); });
}
