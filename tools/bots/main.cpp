#include "server/program.hpp"
#include "server/rule_options.hpp"
#include "tools/bots/swarm.hpp"

namespace fellwalk {
namespace {

void declare(CLI::App& app, SwarmSettings& settings, bool& as_json) {
    add_parsed_option(app, "--connect", settings.server, Address::parse, "A server of your own")
        ->type_name("HOST:PORT")
        ->required();
    app.add_option("--players", settings.players, "How many")
        ->check(CLI::Range(1, greatest_max_players).description(""))
        ->type_name("N")
        ->capture_default_str();
    app.add_option("--seconds", settings.seconds, "How long they walk, once all have joined")
        ->check(CLI::Range(0.0, 86'400.0).description(""))
        ->type_name("S")
        ->capture_default_str();
    CLI::Option* one_spot = app.add_flag("--one-spot", settings.habits.gathers, "All stay by the world's start");
    app.add_option("--spread", settings.habits.spread_m,
                   "The side of the square that they start in, if they may teleport")
        ->check(CLI::Range(1.0, max_coordinate_m).description(""))
        ->type_name("M")
        ->capture_default_str()
        ->excludes(one_spot);
    app.add_flag("--at-once", settings.joins_at_once, "All join together, and are measured from their first snapshot");
    app.add_flag("--tiles", settings.habits.fetches_tiles, "Each also downloads the land around it");
    add_password_options(app, [&](const std::string& password) { settings.password = password; });
    app.add_flag("--json", as_json, "Print the figures as JSON");
}

Result<> run(const SwarmSettings& settings, bool as_json) {
    defer_interrupts();
    return run_swarm(settings).and_then([&](const Tally& tally) -> Result<> {
        print_tally(tally, as_json);
        const int failed = tally.players - tally.connected + tally.dropped;
        if (failed == 0) return {};
        return fail("{} of {} players did not join or did not stay: {}", failed, tally.players, tally.first_trouble);
    });
}

}  // namespace
}  // namespace fellwalk

int main(int argc, char** argv) {
    using namespace fellwalk;
    SwarmSettings settings;
    bool as_json = false;
    return run_program(
        {"fellwalk-bots", "Walks many players through a server's real protocol, and measures its answers."}, argc, argv,
        [&](CLI::App& app) { declare(app, settings, as_json); }, [&] { return run(settings, as_json); });
}
