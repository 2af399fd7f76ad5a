#include "client/script/recorder.hpp"

#include <fmt/ranges.h>

#include "client/app/play.hpp"
#include "client/profile/saves.hpp"
#include "client/profile/toml_file.hpp"
#include "world/base/files.hpp"

namespace fellwalk {
namespace {

namespace fs = std::filesystem;

constexpr double point_interval_s = 0.2, least_interval_s = 0.002;

// The world as it is now, and a step that restores the settings.
std::string opening_of(Game& game, const Overlays& overlays, std::string_view name) {
    const Venue& venue = game.venue();
    const Size size = game.window().drawable_size();
    const std::string world = venue.local_server ? "file = " + toml_string(fs::absolute(venue.world).string())
                                                 : "server = " + toml_string(venue.connection.server.text());
    std::string text =
        fmt::format("name = \"{}\"\nsize = \"{}x{}\"\n\n[world]\n{}\nrevision = {}\n\n[[step]]\ndo = \"set\"\n", name,
                    size.width, size.height, world, game.session().progress().revision);
    for (const Setting& setting : list_settings(game.settings)) {
        const bool is_flag = std::holds_alternative<bool*>(setting.target);
        text += is_flag ? fmt::format("{} = {}\n", setting.name, setting.value() != 0)
                        : fmt::format("{} = {}\n", setting.name, setting.value());
    }
    return text + fmt::format("overlays = {}\n", overlays.names());
}

std::string screenshot_step(std::string_view name) {
    return fmt::format("\n[[step]]\ndo = \"screenshot\"\nname = \"{}\"\n", name);
}

}  // namespace

void Recorder::add_point(const Game& game) {
    points_.push_back({game.camera().eye, game.look.heading_degrees, game.look.pitch_degrees, time_s_});
}

void Recorder::follow(const Game& game, double elapsed_s) {
    if (is_recording() && (time_s_ += elapsed_s) >= points_.back().time_s + point_interval_s) add_point(game);
}

Result<std::string> Recorder::toggle(Game& game, const Overlays& overlays) {
    if (!is_recording()) {
        opening_ = opening_of(game, overlays, "Recording");
        time_s_ = 0;
        add_point(game);
        return "Recording. F9 stops and saves.";
    }
    time_s_ = std::max(time_s_, points_.back().time_s + least_interval_s);
    add_point(game);
    std::string text = std::exchange(opening_, {}) + "\n[[step]]\ndo = \"fly\"\nabove_ground = false\npoints = [\n";
    for (const PathPoint& point : std::exchange(points_, {})) {
        text += fmt::format(
            "  {{ time = {:.3f}, at = [{:.3f}, {:.3f}], height = {:.3f}, heading = {:.2f}, pitch = {:.2f} }},\n",
            point.time_s, point.eye.x_m, point.eye.z_m, point.eye.y_m, point.heading_degrees.value_or(0),
            point.pitch_degrees);
    }
    const fs::path file = dated_save("recordings", ".toml");
    return write_file(file, text + "]\n" + screenshot_step("end")).map([&] { return "Saved " + file.string(); });
}

Result<std::string> save_bug_report(Game& game, const Overlays& overlays, const Image& picture) {
    const WorldPos eye = game.camera().eye;
    const std::string script =
        fmt::format("# Fellwalk {} on {}\n", FELLWALK_VERSION, printable(game.window().gl_renderer())) +
        opening_of(game, overlays, "Bug report") +
        fmt::format("\n[[step]]\ndo = \"teleport\"\nat = [{}, {}]\neye = {}\nheading = {}\npitch = {}\n", eye.x_m,
                    eye.z_m, eye.y_m, game.look.heading_degrees, game.look.pitch_degrees) +
        screenshot_step("view");
    const fs::path folder = dated_save("bug-reports", "");
    return first_failure({write_file(folder / "script.toml", script), save_picture(picture, folder / "screenshot.png")})
        .map([&] { return "Saved " + folder.string(); });
}

}  // namespace fellwalk
