// The tool's command line. Each file beside this one declares the commands of one topic.
#pragma once

#include "server/options.hpp"
#include "tools/world/world_access.hpp"

namespace fellwalk {

class Commands {
public:
    using Action = std::function<Result<>()>;
    using WorldAction = std::function<Result<>(WorldAccess&)>;

    CLI::App& add(CLI::App& parent, const char* name, const char* purpose, Action action);
    // A command whose first argument is a world, in a file or on a server.
    CLI::App& add_on_world(CLI::App& parent, const char* name, const char* purpose, WorldAction action);
    Action on_world(WorldAction action);

    void add_area(CLI::App& command);
    void add_level(CLI::App& command, const char* help);

    // Somewhere for a command's own options to go, which lasts as long as the commands do.
    template <class Values>
    Values& hold() {
        return *static_cast<Values*>(held_.emplace_back(std::make_shared<Values>()).get());
    }

    // Runs the command that was parsed.
    Result<> run() const { return chosen_(); }
    bool has_chosen() const { return bool(chosen_); }

    // What many commands take.
    std::string world, path;
    std::optional<Area> area;
    std::optional<GroundPos> place;
    int level = 0;

private:
    Action chosen_;
    std::vector<std::shared_ptr<void>> held_;
};

// Runs the command, and prints what it did.
Result<> change(WorldAccess& world, const Command& command);

void declare_making(CLI::App& app, Commands& commands);
void declare_exchange(CLI::App& app, Commands& commands);
void declare_editing(CLI::App& app, Commands& commands);
void declare_outdoors(CLI::App& app, Commands& commands);
void declare_players(CLI::App& app, Commands& commands);
void declare_managing(CLI::App& app, Commands& commands);

}  // namespace fellwalk
