#include "server/program.hpp"
#include "tools/world/commands/commands.hpp"

namespace {

// `material WORLD add` reads as `material add WORLD`, since `edit` and `editors` put the world first.
void put_verb_first(std::span<char*> words) {
    const auto is_verb = [](std::string_view word) { return word == "list" || word == "add" || word == "set"; };
    const std::string_view topic = words.size() > 3 ? words[1] : "";
    if ((topic == "material" || topic == "object") && !is_verb(words[2]) && is_verb(words[3]))
        std::swap(words[2], words[3]);
}

}  // namespace

int main(int argc, char** argv) {
    using namespace fellwalk;
    put_verb_first({argv, size_t(argc)});
    Commands commands;
    const auto declare = [&](CLI::App& app) {
        app.require_subcommand(0, 1);  // With 1, a misspelt command would not be named.
        for (const auto topic :
             {declare_making, declare_exchange, declare_editing, declare_outdoors, declare_players, declare_managing})
            topic(app, commands);
    };
    return run_program({"fellwalk-world", "Makes, reads and edits Fellwalk worlds, in a file or on a running server."},
                       argc, argv, declare, [&] { return commands.run(); });
}
