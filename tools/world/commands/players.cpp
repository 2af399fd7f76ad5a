#include "server/rule_options.hpp"
#include "tools/world/commands/commands.hpp"

namespace fellwalk {
namespace {

void print_players(const Outcome& outcome) {
    for (const KnownPlayer& player : outcome.players) {
        const char* state = player.is_present ? "here" : "-";
        fmt::print("{}  {:<6}  {:>16}  {}\n", player.key.text(), player.is_banned ? "banned" : state,
                   fmt::format("{:.0f},{:.0f}", player.place.x_m, player.place.z_m), player.name);
    }
    if (outcome.players.empty()) fmt::print(stderr, "Nobody has played in this world.\n");
}

void print_rules(const Outcome& outcome) {
    const HouseRules& rules = outcome.rules;
    fmt::print("Password  {}\nPlayers   at most {}\nGreeting  {}\n", rules.password ? "set" : "none", rules.max_players,
               rules.greeting.empty() ? "none" : rules.greeting);
}

Result<> deal_with(WorldAccess& world, const Command& command, const char* done) {
    return world.execute(command).map([&](const Outcome& outcome) {
        for (const KnownPlayer& player : outcome.players)
            fmt::print("{} {}, {}\n", done, player.name, player.key.text());
    });
}

std::string check_length(const std::string& text) {
    return text.size() <= max_chat_bytes ? "" : fmt::format("may have {} bytes", max_chat_bytes);
}

}  // namespace

void declare_players(CLI::App& app, Commands& commands) {
    commands.add_on_world(app, "players", "List those who are here, have played or are banned",
                          [](WorldAccess& world) { return world.execute(ListPlayers{}).map(print_players); });

    auto& target = commands.hold<Kick>();
    CLI::App& kick = commands.add_on_world(app, "kick", "Send a player away. They may come back",
                                           [&](WorldAccess& world) { return deal_with(world, target, "Kicked"); });
    CLI::App& ban =
        commands.add_on_world(app, "ban", "Send a player away, and keep their key out", [&](WorldAccess& world) {
            return deal_with(world, Kick{target.who, true, target.reason}, "Banned");
        });
    CLI::App& unban = commands.add_on_world(app, "unban", "Lift a ban", [&](WorldAccess& world) {
        return deal_with(world, Unban{target.who}, "Unbanned");
    });
    for (CLI::App* command : {&kick, &ban, &unban})
        command->add_option("PLAYER", target.who, "A name or a key")->required()->check(check_length);
    for (CLI::App* command : {&kick, &ban})
        command->add_option("--reason", target.reason, "The player is told it")->check(check_length);

    auto& rules = commands.hold<SetRules>();
    add_rule_options(
        commands.add_on_world(app, "rules", "Show or set the password, the cap on players and the greeting",
                              [&](WorldAccess& world) { return world.execute(rules).map(print_rules); }),
        rules);
}

}  // namespace fellwalk
