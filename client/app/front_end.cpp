#include "client/app/front_end.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "client/app/first_quality.hpp"
#include "world/base/clock.hpp"

namespace fellwalk {
namespace {

constexpr double uncapped_frames_per_s = 240;  // Where the driver does not wait for the display.
constexpr double least_frames_per_s = 10;      // And those of a hidden window, which draws none.
constexpr double worldless_frames_per_s = 60;

void clear_to(ImU32 colour) {
    const ImVec4 parts = ImGui::ColorConvertU32ToFloat4(colour);
    glClearColor(parts.x, parts.y, parts.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

std::string describe_place(Game& game) {
    const Venue& venue = game.venue();
    const std::string name = venue.local_server ? venue.world.stem().string() : venue.connection.server.text();
    if (!game.session().has_joined()) return printable(name);
    return printable(name) + '\n' + capitalised(printable(game.session().welcome().world.source));
}

}  // namespace

FrontEnd::FrontEnd(const PlayOptions& options)
    : options_(options), profile_(options.preferences, options.game.venue.name, options.game.quality) {}

Result<> FrontEnd::start() {
    const GameOptions options = game_options();
    std::unique_ptr<Game> game;
    if (options_.import.empty()) {
        Result<Venue> venue = Venue::open(options.venue);
        if (!venue) return fail(venue);
        game = std::make_unique<Game>(std::move(*venue), options);  // It connects while the window opens.
    }
    Result<std::shared_ptr<Display>> display = Display::open(options.window);
    if (!display) return fail(display);
    display_ = std::move(*display);
    gamepads_.emplace();
    draw(0);  // The first frames of land can take seconds, while the driver compiles shaders.
    if (profile_.damage())
        hud_.tell(fail("{}. The usual settings apply, and the file is left as it is.", profile_.damage()->message));
    if (game) return arrive(std::move(game), options);
    travel_.emplace(Trip{.imports = {options_.import}, .host = options.venue.host, .password = options.venue.password},
                    options);
    turn_to(Screen::menu);
    return {};
}

Result<> FrontEnd::run_frame(double elapsed_s) {
    const double start_s = now_s();
    poll_events();
    if (const Result<> travelled = follow_travel(); !travelled) return travelled;
    follow_preferences();
    const Result<> updated =
        stay_ ? stay_->update(profile_.preferences, gamepads_->is_in_use(), elapsed_s) : Result<>{};
    if (const Result<> survived = updated ? updated : lose_world(updated.error()); !survived) return survived;
    const bool is_ready = stay_ && stay_->game().is_ready();
    is_first_try_ &= !is_ready;
    const std::optional<FrameStats> stats = display_->window->is_hidden() ? std::nullopt : draw(elapsed_s);
    if (is_ready && stats) stay_->game().frames.add(1e3 * (now_s() - start_s), *stats);
    return has_quit_ ? ending_ : Result<>{};
}

double FrontEnd::frame_interval_s() const {
    if (display_->window->is_hidden()) return 1 / least_frames_per_s;
    const double cap = profile_.preferences.frame_cap;
    if (cap > 0) return 1 / std::max(cap, least_frames_per_s);
    return 1 / (stay_ ? uncapped_frames_per_s : worldless_frames_per_s);
}

std::unique_ptr<Game> FrontEnd::leave() {
    if (!stay_) return nullptr;
    options_.overlays = stay_->overlays().names();
    std::unique_ptr<Game> game = stay_->end();
    stay_.reset();
    return game;
}

GameOptions FrontEnd::game_options() const {
    const Preferences& preferences = profile_.preferences;
    GameOptions options = options_.game;
    options.venue.name = check_player_name(preferences.name).value_or("");
    options.quality = preferences.quality;
    const std::vector<std::pair<std::string, double>> graphics = preferences.graphics();
    options.settings.insert(options.settings.begin(), graphics.begin(), graphics.end());
    return options;
}

void FrontEnd::set_out(Trip trip) {
    GameOptions options = game_options();
    // The command line's place is for its own server, which may first have asked for a password.
    if (stay_ || !trip.server || !options.venue.server || trip.server->text() != options.venue.server->text()) {
        options.start.reset();
        options.look.reset();
    }
    // To open a world to friends, or close it, is to start its server again. The player stays where they are.
    if (Game* here = game();
        here != nullptr && here->is_ready() && !trip.world.empty() && trip.world == here->venue().world) {
        const WorldPos feet = here->session().player().state().feet;
        options.start = Destination{feet.ground(), stay_->is_flying() ? std::optional(feet.y_m) : std::nullopt};
        options.look = here->look;
    }
    is_first_try_ = false;
    travel_.emplace(std::move(trip), std::move(options));
}

Result<> FrontEnd::follow_travel() {
    if (!travel_) return {};
    Result<std::unique_ptr<Game>> game = travel_->poll();
    if (game && *game == nullptr) return {};
    const GameOptions options = travel_->options();
    const Refusal refusal = travel_->refusal();
    travel_.reset();
    if (!game) return report(game.error(), refusal, options.venue.server);
    is_in_first_world_ = is_first_try_;
    ending_ = {};
    return arrive(std::move(*game), options);
}

Result<> FrontEnd::arrive(std::unique_ptr<Game> game, const GameOptions& options) {
    leave();
    const Result<> shown = game->show_on(display_, options);
    stay_.emplace(std::move(game), hud_, options_.overlays, options.start && options.start->feet_m);
    if (!shown) return lose_world(shown.error());
    turn_to(Screen::land);
    std::vector<std::string> addresses;
    for (const Address& address : stay_->game().venue().invitations) addresses.push_back(address.text());
    if (!addresses.empty()) hud_.tell(fmt::format("Friends can join at {}", fmt::join(addresses, " or ")));
    return {};
}

Result<> FrontEnd::lose_world(const Error& error) {
    Game& lost = stay_->game();
    const bool is_remote = lost.venue().local_server == nullptr;
    if (Result<> reported = report(error, lost.session().refusal(),
                                   is_remote ? std::optional(lost.venue().connection.server) : std::nullopt);
        !reported)
        return reported;
    if (is_in_first_world_) ending_ = tl::unexpected(error);
    leave();
    return {};
}

Result<> FrontEnd::report(const Error& error, Refusal refusal, const std::optional<Address>& server) {
    const bool asks = refusal == Refusal::needs_password && server;
    if (options_.seconds || (is_first_try_ && !asks)) return tl::unexpected(error);
    spdlog::info("{}", printable(error.message));
    if (screen_ != Screen::menu) turn_to(Screen::menu);
    asks ? menu_.ask_password(*server) : menu_.complain(error);
    return {};
}

void FrontEnd::follow_preferences() {
    Preferences& chosen = profile_.preferences;
    if (Game* here = game(); here != nullptr && here->is_ready() && !options_.preferences.empty()) {
        if (!chosen.quality) chosen.quality = measure_quality(*here);
        if (!here->venue().local_server) chosen.remember(here->venue().connection.server);
    }
    if (chosen.fullscreen != applied_.fullscreen) display_->window->set_fullscreen(chosen.fullscreen);
    if (chosen.vsync != applied_.vsync) Window::set_vsync(chosen.vsync);
    if (stay_ && (chosen.quality != applied_.quality || chosen.graphics() != applied_.graphics()))
        stay_->game().configure(game_options());
    applied_ = chosen;
    if (ImGui::IsAnyMouseDown() && !has_quit_) return;  // Not at each step of a slider.
    if (const Result<> saved = profile_.save(); !saved) hud_.tell(saved.error().within("The settings were not saved"));
}

std::optional<FrameStats> FrontEnd::draw(double elapsed_s) {
    std::optional<FrameStats> stats;
    if (stay_ && (screen_ != Screen::map || stay_->wants_picture())) stats = stay_->draw_land(elapsed_s);
    if (!stay_ || screen_ == Screen::map) clear_to(colours::highlight);
    const Window& window = *display_->window;
    const Size size = window.size();
    theme_.fit(data_folder() / "fonts", {float(size.width), float(size.height)},
               float(window.drawable_size().height) / float(size.height), float(profile_.preferences.ui_scale));
    display_->gui.draw([&] {
        if (stay_ && stay_->game().is_ready() && (screen_ == Screen::land || screen_ == Screen::chat))
            stay_->show_tools(elapsed_s);
        Theme::dress([&] { show(elapsed_s); });
    });
    window.present();
    return stats;
}

void FrontEnd::show(double elapsed_s) {
    const Press pressed = std::exchange(is_laid_out_, true) ? menu_input_.take(elapsed_s, is_typing()) : Press{};
    const Press press = pad_keyboard_.translate(pressed, is_typing());
    const bool uses_pad = gamepads_->is_in_use();
    if (screen_ == Screen::menu) {
        show_menu(press);
    } else if (screen_ == Screen::map) {
        if (!stay_->show_map(press, uses_pad, elapsed_s)) turn_to(Screen::land);
    } else if (!stay_) {
        draw_title(*ImGui::GetBackgroundDrawList());
    } else {
        hud_.show_state(stay_->game(), elapsed_s);
        if (stay_->game().is_ready()) {
            stay_->show_bearings(profile_.preferences.minimap, elapsed_s);
            if (screen_ == Screen::land) hud_.show_keys(profile_.preferences.keys, uses_pad, elapsed_s);
        }
        if (screen_ == Screen::land) stay_->show_recent_chat();
        if (screen_ == Screen::chat && !stay_->show_chat(press)) turn_to(Screen::land);
    }
    hud_.show_notices(screen_ == Screen::menu, elapsed_s);
    pad_keyboard_.show();
}

void FrontEnd::show_menu(const Press& press) {
    MenuContext context{profile_.preferences};
    if (Game* here = game()) {
        context.session = &here->session();
        context.world = here->venue().world;
        context.invitations = here->venue().invitations;
    }
    menu_.show(press, context, travel_ ? std::optional(travel_->status()) : std::nullopt,
               stay_ ? describe_place(stay_->game()) : "");
    if (context.cancels_trip || context.resumes) travel_.reset();
    if (context.trip) set_out(std::move(*context.trip));
    if (context.resumes) turn_to(Screen::land);
    has_quit_ |= context.quits;
}

}  // namespace fellwalk
