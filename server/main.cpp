#include "server/program.hpp"
#include "server/rule_options.hpp"
#include "server/server.hpp"

namespace fellwalk {
namespace {

Result<> serve(const std::string& world, const ServerSettings& settings) {
    const Result<Identity> identity = Identity::of_server();
    if (!identity) return fail(identity);
    defer_interrupts();
    const Result<std::unique_ptr<Server>> server = Server::start(world, *identity, settings);
    if (!server) return fail(server);
    fmt::print("Serving {} on {}\nServer key: {}\n", world, (*server)->address().text(), identity->public_key().text());
    std::fflush(stdout);
    while (!interrupted()) std::this_thread::sleep_for(std::chrono::milliseconds(50));
    return {};
}

}  // namespace
}  // namespace fellwalk

int main(int argc, char** argv) {
    using namespace fellwalk;
    std::string world;
    ServerSettings settings;
    return run_program(
        {"fellwalk-server", "Serves a Fellwalk world to players and editors."}, argc, argv,
        [&](CLI::App& app) {
            app.add_option("WORLD", world, "A .fell file")->required();
            add_parsed_option(
                app, "--listen", settings.listen, Address::parse,
                "Where to listen (default: " + settings.listen.text() + "). 0.0.0.0 lets other computers join")
                ->type_name("ADDRESS:PORT");
            add_megabytes_option(app, "--cache-size", settings.cache_bytes,
                                 "How much generated land the world file keeps");
            app.add_flag("--allow-flight,!--no-flight", settings.allow_flight,
                         "Let everyone fly and teleport, and not only editors");
            add_rule_options(app, settings.rules);
            app.add_option("--report-load", settings.report_interval_s, "Log the tick time this often")
                ->check(CLI::Range(0.1, 86'400.0).description(""))
                ->type_name("SECONDS");
        },
        [&] { return serve(world, settings); });
}
