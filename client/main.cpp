// fellwalk: its command line, and nothing else.
#include <spdlog/spdlog.h>

#include "client/app/play.hpp"
#include "client/app/travel.hpp"
#include "client/profile/preferences.hpp"
#include "client/profile/saves.hpp"
#include "client/script/fly_through.hpp"
#include "server/options.hpp"
#include "server/program.hpp"
#include "server/terrain_option.hpp"
#include "world/base/files.hpp"

namespace fellwalk {
namespace {

constexpr double view_timeout_s = 600;

struct Arguments {
    GameOptions game;
    FlyThroughOptions script;
    std::string world;
    std::optional<GroundPos> place;
    std::optional<double> feet_m, seconds;
    std::filesystem::path screenshot;
    Address listen{every_interface};
    bool hosts = false, verbose = false;
};

Result<Look> parse_look(const std::string& text) {
    return parse_numbers(text, "HEADING,PITCH").map([](const std::vector<double>& angles) {
        return Look{std::fmod(angles[0], 360),
                    std::clamp(angles[1], -Look::max_pitch_degrees, Look::max_pitch_degrees)};
    });
}

// Adds "NAME=VALUE" to `settings`.
Result<> add_setting(std::vector<std::pair<std::string, double>>& settings, const std::string& text) {
    GraphicsSettings any;
    const std::vector<Setting> known = list_settings(any);
    std::vector<std::string> names;
    std::ranges::transform(known, std::back_inserter(names), &Setting::name);
    const size_t equals = text.find('=');
    if (equals == std::string::npos) return fail("\"{}\" is not NAME=VALUE", text);
    return match_name("setting", text.substr(0, equals), names).and_then([&](size_t index) {
        return parse_numbers(text.substr(equals + 1), "VALUE").and_then([&](const std::vector<double>& value) {
            settings.emplace_back(names[index], value[0]);
            return check_range(names[index], value[0], known[index].least, known[index].greatest, "");
        });
    });
}

void declare_place(CLI::App& app, Arguments& given) {
    CLI::Option* world =
        app.add_option("WORLD", given.world, "A .fell file, or terrain to import (default: your own generated world)");
    add_parsed_option(app, "--connect", given.game.venue.server, Address::parse, "Join a server")
        ->type_name("HOST[:PORT]")
        ->excludes(world);
    CLI::Option* at = add_place_option(app, given.place, "Ask to start here");
    app.add_option("--height", given.feet_m, "Start in flight, at this height above sea level")
        ->type_name("M")
        ->check(CLI::Range(-max_height_m, max_height_m).description(""))
        ->needs(at);
    add_parsed_option(app, "--look", given.game.look, parse_look, "In degrees: clockwise from north, and up")
        ->type_name("HEADING,PITCH");
    add_parsed_option(app, "--simulate-link", given.game.venue.link, LinkConditions::parse,
                      "Play through a bad link: rtt=MS,jitter=MS,loss=PERCENT,rate=KBIT_PER_S")
        ->type_name("CONDITIONS");
    add_megabytes_option(app, "--cache-size", given.game.cache.capacity_bytes,
                         "How much downloaded land to keep on disk");
    app.add_flag("--verbose", given.verbose, "Log the chat, and the local server's and the driver's messages");
}

void declare_company(CLI::App& app, Arguments& given) {
    add_parsed_option(app, "--name", given.game.venue.name, check_player_name, "What other players call you")
        ->type_name("NAME");
    app.add_option("--password", given.game.venue.password,
                   "The server's, or with --host, yours. Others on this computer can read a command line, so prefer "
                   "the variable, or wait to be asked")
        ->type_name("TEXT")
        ->envname("FELLWALK_PASSWORD");
    CLI::Option* host =
        app.add_flag("--host", given.hosts, "Open the world to friends, and show the address to give them")
            ->excludes("--connect");
    add_parsed_option(app, "--listen", given.listen, Address::parse,
                      fmt::format("Where to host (default: {})", given.listen.text()))
        ->type_name("ADDRESS[:PORT]")
        ->needs(host);
}

void declare_picture(CLI::App& app, Arguments& given) {
    const std::vector<std::string> qualities(quality_names.begin(), quality_names.end());
    add_parsed_option(
        app, "--quality", given.game.quality,
        [qualities](const std::string& name) {
            return match_name("quality", name, qualities).map([](size_t index) { return Quality(index); });
        },
        "For this run (default: your setting, which the first launch measures)")
        ->type_name("low|medium|high");
    add_parsed_option(app, "--size", given.script.size, Size::parse, "Of the window or picture (default: 1280x720)")
        ->type_name("WxH");
    add_repeated_option(
        app, "--set", [&](const std::string& text) { return add_setting(given.game.settings, text); },
        "A renderer setting, such as view_distance_m=30000 or max_tiles=400")
        ->type_name("NAME=VALUE");
    add_repeated_option(
        app, "--overlay",
        [&](const std::string& name) {
            return match_name("overlay", name, overlay_names()).map([&](size_t index) {
                given.script.overlays.push_back(overlay_names()[index]);
            });
        },
        fmt::format("Any of: {}", fmt::join(overlay_names(), ", ")))
        ->type_name("NAME");
    add_terrain_option(app, given.game.terrain, "What the land is built from (default: as the world has it)");
    app.add_flag("--headless", given.game.window.headless, "Draw with no display, until the view is complete");
    app.add_option("--screenshot", given.screenshot, "Save the complete view as a PNG, and exit")
        ->check([](const std::string& name) {
            const std::string extension = lower_case(std::filesystem::path(name).extension().string());
            return extension.empty() || extension == ".png" ? "" : "is written as PNG, so its name must end in .png";
        })
        ->type_name("FILE");
    app.add_option("--seconds", given.seconds, "Play for this long, and exit")
        ->type_name("S")
        ->check(CLI::PositiveNumber.description(""));
    app.add_option("--stats", given.script.stats, "Write figures as JSON on exit")->type_name("FILE");
}

void declare_script(CLI::App& app, FlyThroughOptions& given) {
    CLI::Option* script = app.add_option("--script", given.script, "Play a fly-through")
                              ->type_name("FILE")
                              ->excludes("--screenshot", "--seconds");
    script->needs(
        app.add_option("--out", given.out, "Where its screenshots and reports go")->type_name("DIR")->needs(script));
    app.add_option("--golden", given.golden, "Its golden images (default: NAME.golden, beside the script)")
        ->type_name("DIR")
        ->needs(script);
    app.add_flag("--update-golden", given.update_golden, "Accept its screenshots as golden")->needs(script);
    app.add_option("--baseline", given.baseline, "Compare with an earlier report.json")
        ->type_name("FILE")
        ->needs(script);
    app.add_flag("--video", given.video, "Also write film.mp4, through ffmpeg")->needs(script);
}

Result<> take_picture(Game& game, const Arguments& given) {
    Overlays overlays;
    overlays.set(given.script.overlays);
    return draw_complete_view(game, overlays, view_timeout_s).and_then([&](const Image& picture) {
        return given.screenshot.empty() ? Result<>{} : save_picture(picture, given.screenshot);
    });
}

Played run_game(const Arguments& given, const std::filesystem::path& import) {
    const bool is_attended = given.screenshot.empty() && !given.game.window.headless;
    if (is_attended || given.seconds) {
        Played played =
            play({given.game, import, given.script.overlays, is_attended ? preferences_file() : "", given.seconds});
        if (played.status && played.game && !given.screenshot.empty())
            played.status = take_picture(*played.game, given);
        return played;
    }
    Result<std::unique_ptr<Game>> game = Game::start(given.game);
    if (!game) return {nullptr, fail(game)};
    const Result<> taken = take_picture(**game, given);
    return {std::move(*game), taken};
}

Result<> run(Arguments& given) {
    spdlog::set_level(given.verbose ? spdlog::level::info : spdlog::level::warn);
    GameOptions& options = given.game;
    if (given.world.starts_with(url_scheme)) {
        const Result<Address> server = Address::parse(std::exchange(given.world, ""));
        if (!server) return fail(server);
        if (given.hosts) return fail("--host needs a world on this computer");
        options.venue.server = *server;
    }
    options.venue.world = given.world;
    if (given.place) options.start = Destination{*given.place, given.feet_m};
    // A picture or a script needs no display, and makes do without one.
    options.window = {.size = given.script.size.value_or(Size{}),
                      .headless = options.window.headless,
                      .needs_display = given.screenshot.empty() && given.script.script.empty(),
                      .debug = given.verbose};
    options.venue.is_remembered = options.window.needs_display;
    if (given.hosts) options.venue.host = given.listen;

    std::filesystem::path import;
    if (options.venue.world.has_extension() && !is_world_file(given.world))
        import = std::exchange(options.venue.world, {});
    // A player watches the import in the window.
    if (!import.empty() && (options.window.headless || !options.window.needs_display || given.seconds)) {
        const Result<std::filesystem::path> world = import_now(std::exchange(import, {}));
        if (!world) return fail(world);
        options.venue.world = *world;
    }
    if (!given.script.script.empty()) return run_fly_through(given.script, options);

    const Played played = run_game(given, import);
    if (!played.game || given.script.stats.empty()) return played.status;
    return first_failure({played.status, write_file(given.script.stats, to_json(measure(*played.game)))});
}

}  // namespace
}  // namespace fellwalk

// NOLINTNEXTLINE(bugprone-exception-escape): run_program catches what the lambdas throw.
int main(int argc, char** argv) {
    using namespace fellwalk;
    Arguments given;
    const auto declare = [&](CLI::App& app) {
        declare_place(app, given);
        declare_company(app, given);
        declare_picture(app, given);
        declare_script(app, given.script);
    };
    return run_program({"fellwalk", "Walk an endless, shared landscape."}, argc, argv, declare,
                       [&] { return run(given); });
}
