#include "client/app/game.hpp"

#include <SDL.h>
#include <spdlog/spdlog.h>

#include "net/facing.hpp"
#include "world/base/clock.hpp"

namespace fellwalk {
namespace {

constexpr double opening_pitch_degrees = 4;
constexpr double least_figure_m = 0.7;  // A head nearer the camera than this would fill the picture.

CacheSettings with_stock(CacheSettings cache) {
    cache.stock_folder = data_folder() / "assets";
    return cache;
}

std::filesystem::file_time_type last_shader_save() {
    auto newest = std::filesystem::file_time_type::min();
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator file(data_folder() / "shaders", error), end;
         !error && file != end; file.increment(error)) {
        std::error_code gone;  // An editor's draft may vanish between the listing and the look.
        newest = std::max(newest, file->last_write_time(gone));
    }
    return newest;
}

}  // namespace

Result<std::unique_ptr<Game>> Game::start(const GameOptions& options) {
    Result<Venue> venue = Venue::open(options.venue);
    if (!venue) return fail(venue);
    // The session connects while the window opens.
    auto game = std::make_unique<Game>(std::move(*venue), options);
    return Display::open(options.window)
        .and_then([&](std::shared_ptr<Display> display) { return game->show_on(std::move(display), options); })
        .map([&] { return std::move(game); });
}

Game::Game(Venue venue, const GameOptions& options)
    : look(options.look.value_or(Look{})),
      venue_(std::move(venue)),
      session_(venue_.connection, with_stock(options.cache), options.start),
      has_look_(options.look),
      unchecked_start_(options.start),
      terrain_(options.terrain) {}

Result<> Game::show_on(std::shared_ptr<Display> display, const GameOptions& options) {
    display_ = std::move(display);
    configure(options);
    shaders_saved_ = last_shader_save();
    return update(0)
        .and_then([&](int) {
            scenery_revision_ = session_.outdoors_revision();
            return Renderer::create(data_folder() / "shaders", scenery());
        })
        .map([&](Renderer renderer) { renderer_.emplace(std::move(renderer)); });
}

void Game::configure(const GameOptions& options) {
    set_quality(options.quality.value_or(window().draws_in_software() ? Quality::low : Quality::medium));
    apply_settings(options.settings);
}

void Game::set_quality(Quality quality) {
    const GraphicsSettings before =
        std::exchange(settings, GraphicsSettings::of(quality, window().draws_in_software()));
    settings.hour = before.hour;
    settings.fov_degrees = before.fov_degrees;
}

void Game::apply_settings(std::span<const std::pair<std::string, double>> values) {
    const std::vector<Setting> known = list_settings(settings);
    for (const auto& [name, value] : values) {
        if (const auto setting = std::ranges::find(known, name, &Setting::name); setting != known.end())
            setting->set(value);
    }
}

Result<int> Game::update(double elapsed_s, WalkInput input) {
    View view{.detail = settings.render.detail,
              .max_tiles = size_t(settings.max_tiles),
              .keeps_spares = !repeatable,
              .terrain = terrain_};
    view.detail.focal_px = camera().focal_px() * settings.render.render_scale;
    session_.set_view(view);
    session_.set_camera(free_camera);
    input.facing = facing_of(look.heading_degrees);
    Result<int> ticks = session_.update(elapsed_s, input);
    animation_s_ += elapsed_s;
    if (session_.has_joined() && !std::exchange(has_look_, true))
        look = {session_.welcome().heading_degrees, opening_pitch_degrees};
    if (session_.has_joined() && unchecked_start_) {
        const WorldShape& shape = session_.tiles().shape();
        const Result<> inside =
            check_place(std::exchange(unchecked_start_, std::nullopt)->place, shape.spacing_m / 2, shape);
        if (!inside) return inside.error().within("--at");
    }
    follow_figures(elapsed_s, input.fly);
    return ticks;
}

void Game::follow_figures(double elapsed_s, bool flies) {
    const Prediction& player = session_.player();
    boom_.follow(third_person && is_ready(), player.state(), look.heading_degrees, elapsed_s);

    std::vector<OtherPlayer> figures = session_.others();
    if (is_ready() && !free_camera) {
        OtherPlayer& self = figures.emplace_back(boom_.body(player.eye(), player.state(), flies));
        self.id = session_.welcome().id;
        const auto listed = std::ranges::find(session_.players(), self.id, &ListedPlayer::id);
        if (listed != session_.players().end()) self.name = listed->name;  // It chooses the outfit.
    }
    const Camera view = camera();
    std::erase_if(figures, [&](const OtherPlayer& figure) {
        return glm::length(view.offset_of({figure.feet.x_m, figure.feet.y_m + eye_height_m, figure.feet.z_m})) <
               least_figure_m;
    });
    crowd_.follow(figures, elapsed_s);
}

Result<> Game::wait_until(const std::function<bool()>& done, double timeout_s, std::string_view what, WalkInput input) {
    for (const double deadline_s = now_s() + timeout_s; now_s() < deadline_s;
         std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
        if (const Result<int> updated = update(0, input); !updated) return fail(updated);
        if (SDL_QuitRequested()) return fail("interrupted while waiting for {}", what);
        if (done()) return {};
    }
    return fail("timed out after {:.4g} s waiting for {}", timeout_s, what);
}

Result<> Game::wait_for_view(double timeout_s, WalkInput input) {
    return wait_until([&] { return session_.is_view_complete(); }, timeout_s, "the land in view", input);
}

Camera Game::camera() const {
    const Size size = display_->window->drawable_size();
    const glm::vec3 forward = direction_of(
        look.heading_degrees, std::clamp(look.pitch_degrees, -Look::max_pitch_degrees, Look::max_pitch_degrees));
    const WorldPos head = session_.player().eye();
    return {.eye = free_camera  ? free_camera->eye
                   : is_ready() ? boom_.eye(head, forward, session_.tiles(), session_.outdoors())
                                : head,
            .forward = forward,
            .fov_y_degrees = float(settings.fov_degrees),
            .width_px = size.width,
            .height_px = size.height};
}

Frame Game::frame(double elapsed_s) const {
    return {.camera = camera(),
            .hour = settings.hour >= 0 ? settings.hour
                    : repeatable       ? session_.outdoors().hour
                                       : session_.hour(),
            .animation_s = animation_s_,
            .haze_m = settings.haze_m,
            .figures = crowd_.figures(),
            .debug = debug,
            .frozen_camera = frozen_camera,
            .elapsed_s = elapsed_s};
}

FrameStats Game::draw(const Frame& frame, const RenderSettings& render) {
    static const TilePyramid no_land{WorldShape{}};
    if (std::exchange(scenery_revision_, session_.outdoors_revision()) != session_.outdoors_revision())
        renderer_->set_scenery(scenery());
    return renderer_->draw(is_ready() ? session_.tiles() : no_land, frame, render);
}

Image Game::picture() const {
    const Size size = display_->window->drawable_size();
    return read_picture(size.width, size.height);
}

void Game::reload_changed_shaders() {
    const auto saved = last_shader_save();
    if (std::exchange(shaders_saved_, saved) == saved) return;
    Result<Renderer> rebuilt = Renderer::create(data_folder() / "shaders", scenery());
    shader_error_ = rebuilt ? "" : rebuilt.error().message;
    if (rebuilt) {
        renderer_.emplace(std::move(*rebuilt));
    } else {
        spdlog::warn("{}", shader_error_);
    }
}

}  // namespace fellwalk
