#include "client/app/play.hpp"

#include <SDL.h>

#include "client/app/controls.hpp"
#include "client/app/editor_mode.hpp"
#include "client/script/recorder.hpp"
#include "world/base/clock.hpp"
#include "world/base/files.hpp"

namespace fellwalk {
namespace {

constexpr double shortest_frame_s = 1.0 / 240;  // Where the driver does not wait for the display.
constexpr double hidden_frame_s = 0.1;
constexpr double shader_check_interval_s = 0.3;

class Play {
public:
    Play(Game& game, Overlays& overlays, bool flying) : game_(game), overlays_(overlays) { controls_.flying = flying; }

    bool has_quit() const { return has_quit_; }

    Result<> run_frame(double elapsed_s) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) handle(event);
        update_mouse();
        controls_.turn(game_.look, elapsed_s);
        if (controls_.flying && game_.session().has_joined() && !game_.session().welcome().may_fly) {
            controls_.flying = false;
            hud_.announce("This server lets only editors fly.");
        }
        const Result<int> ticks = game_.update(elapsed_s, controls_.input(game_.look));
        if (!ticks) return fail(ticks);
        if (*ticks > 0) controls_.ticks_were_run();
        announce_outcomes(game_.session(), hud_);
        recorder_.follow(game_, elapsed_s);
        if ((since_shader_check_s_ += elapsed_s) > shader_check_interval_s) {
            game_.reload_changed_shaders();
            since_shader_check_s_ = 0;
        }
        if (!is_hidden()) draw(elapsed_s);
        return {};
    }

    bool is_hidden() const { return (SDL_GetWindowFlags(game_.window().handle()) & SDL_WINDOW_MINIMIZED) != 0; }
    const FrameStats& stats() const { return stats_; }

    void finish() {
        if (recorder_.is_recording()) tell(recorder_.toggle(game_, overlays_));
    }

private:
    void handle(const SDL_Event& event) {
        Gui::handle(event);
        const bool is_typing = ImGui::GetIO().WantTextInput && event.type == SDL_KEYDOWN;
        if (!is_typing) controls_.handle(event, game_.look);
        if (editing_) editor_.handle(event, game_.session());
        if (event.type == SDL_QUIT) has_quit_ = true;
        if (event.type == SDL_KEYDOWN && event.key.repeat == 0 && !is_typing) press(event.key.keysym);
        if (event.type == SDL_MOUSEBUTTONDOWN && !ImGui::GetIO().WantCaptureMouse) {
            wants_mouse_ = !editing_ || event.button.button == SDL_BUTTON_RIGHT;
        }
        if (event.type == SDL_MOUSEBUTTONUP && editing_ && event.button.button == SDL_BUTTON_RIGHT)
            wants_mouse_ = false;
    }

    void press(const SDL_Keysym& key) {
        const bool control = (key.mod & KMOD_CTRL) != 0;
        if (control && key.sym == SDLK_q) has_quit_ = true;
        if (overlays_.press(key.scancode, control) && overlays_.needs_pointer()) wants_mouse_ = false;
        if (control) return;
        if (key.scancode == SDL_SCANCODE_ESCAPE) wants_mouse_ = false;
        if (key.scancode == SDL_SCANCODE_H) hud_.toggle_keys();
        if (key.scancode == SDL_SCANCODE_F11) {
            SDL_Window* window = game_.window().handle();
            SDL_SetWindowFullscreen(
                window, (SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN) != 0 ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
        }
        if (!game_.is_ready()) return;
        if (key.scancode == SDL_SCANCODE_E) toggle_editing();
        if (key.scancode == SDL_SCANCODE_F9) tell(recorder_.toggle(game_, overlays_));
        if (key.scancode == SDL_SCANCODE_F10) wants_bug_report_ = true;
    }

    void toggle_editing() {
        editing_ = !editing_;
        wants_mouse_ = !editing_;
        editor_.end_stroke();
        // The server answers with the reason, and how to become an editor.
        if (editing_ && !game_.session().welcome().may_edit) game_.session().submit(ApplyEdits{});
    }

    void tell(const Result<std::string>& news) {
        const std::string text = news ? *news : news.error().message;
        hud_.announce(text);
        fmt::print(stderr, "{}\n", text);
    }

    void update_mouse() {
        const bool steers = wants_mouse_ && game_.is_ready();
        if (std::exchange(steers_, steers) == steers) return;
        SDL_SetRelativeMouseMode(steers ? SDL_TRUE : SDL_FALSE);  // Where this fails, the arrow keys still look.
        controls_.set_steering(steers);
        Gui::set_mouse_enabled(!steers);
    }

    void draw(double elapsed_s) {
        overlays_.apply(game_);
        Frame frame = game_.frame(elapsed_s);
        frame.settle = game_.is_ready() && !std::exchange(has_shown_land_, true);
        stats_ = game_.draw(frame);
        game_.gui().draw([&] {
            hud_.show(game_, elapsed_s);
            if (!game_.is_ready()) return;
            overlays_.show(game_, elapsed_s);
            if (editing_) editor_.show(game_, elapsed_s);
        });
        if (std::exchange(wants_bug_report_, false)) tell(save_bug_report(game_, overlays_, game_.picture()));
        game_.window().present();
    }

    Game& game_;
    Overlays& overlays_;
    Controls controls_;
    Hud hud_;
    EditorMode editor_;
    Recorder recorder_;
    FrameStats stats_;
    double since_shader_check_s_ = 0;
    bool has_quit_ = false, editing_ = false, has_shown_land_ = false, wants_bug_report_ = false;
    bool wants_mouse_ = true, steers_ = false;
};

}  // namespace

Result<> play(Game& game, Overlays& overlays, const PlayOptions& options) {
    Play play(game, overlays, options.starts_flying);
    const double seconds = options.seconds.value_or(std::numeric_limits<double>::infinity());
    Result<> status;
    const double start_s = now_s();
    for (double frame_start_s = start_s, elapsed_s = 0;
         status && !play.has_quit() && frame_start_s - start_s < seconds;) {
        status = play.run_frame(elapsed_s);
        const double busy_s = now_s() - frame_start_s;
        if (game.is_ready() && !play.is_hidden()) game.frames.add(1e3 * busy_s, play.stats());
        std::this_thread::sleep_for(
            std::chrono::duration<double>((play.is_hidden() ? hidden_frame_s : shortest_frame_s) - busy_s));
        elapsed_s = now_s() - frame_start_s;
        frame_start_s += elapsed_s;
    }
    play.finish();
    return status;
}

Result<Image> draw_complete_view(Game& game, Overlays& overlays, double timeout_s) {
    const bool was_repeatable = std::exchange(game.repeatable, true);
    const Result<> complete = game.wait_for_view(timeout_s);
    game.repeatable = was_repeatable;
    if (!complete) return fail(complete);
    overlays.apply(game);
    Frame frame = game.frame(0);
    frame.settle = true;
    game.frames.set_last(game.draw(frame));
    Gui::set_mouse_enabled(false);
    game.gui().lay_out([&] { overlays.show(game, 0); });
    game.gui().draw([&] { overlays.show(game, 0); });
    return game.picture();
}

Result<> save_picture(const Image& picture, const std::filesystem::path& file) {
    return write_file(file, encode_png(picture, Alpha::dropped));
}

}  // namespace fellwalk
