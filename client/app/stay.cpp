#include "client/app/stay.hpp"

#include <SDL_mouse.h>

#include "client/app/play.hpp"
#include "client/profile/saves.hpp"

namespace fellwalk {
namespace {

constexpr double shader_check_interval_s = 0.3;

void capture_mouse(bool is_captured) {
    SDL_SetRelativeMouseMode(is_captured ? SDL_TRUE : SDL_FALSE);  // Where this fails, the look keys still work.
    Gui::set_mouse_enabled(!is_captured);
}

}  // namespace

Stay::Stay(std::unique_ptr<Game> game, Hud& hud, const std::vector<std::string>& overlays, bool starts_flying)
    : game_(std::move(game)), hud_(hud) {
    overlays_.set(overlays);
    controls_.flying = starts_flying;
}

std::optional<Action> Stay::handle(const SDL_Event& event) {
    if (ImGui::GetIO().WantTextInput && event.type == SDL_KEYDOWN) return std::nullopt;
    if (editing_ && event.type == SDL_CONTROLLERBUTTONDOWN && editor_.press_pad(event.cbutton.button, game_->session()))
        return std::nullopt;
    if (editing_) editor_.handle(event, game_->session());
    if (event.type == SDL_MOUSEBUTTONDOWN && !ImGui::GetIO().WantCaptureMouse)
        wants_mouse_ = !editing_ || event.button.button == SDL_BUTTON_RIGHT;
    if (event.type == SDL_MOUSEBUTTONUP && editing_ && event.button.button == SDL_BUTTON_RIGHT) wants_mouse_ = false;

    const std::optional<Action> action = controls_.handle(event, game_->look);
    if (!game_->is_ready()) return action == Action::fullscreen ? action : std::nullopt;
    if (action == Action::edit) toggle_editing();
    wants_screenshot_ |= action == Action::screenshot;
    return action;
}

void Stay::press_tool_key(const SDL_Keysym& key) {
    const bool control = (key.mod & KMOD_CTRL) != 0;
    if (overlays_.press(key.scancode, control)) wants_mouse_ = !overlays_.needs_pointer() && !editing_;
    if (control || !game_->is_ready()) return;
    if (key.scancode == SDL_SCANCODE_F9) hud_.tell(recorder_.toggle(*game_, overlays_));
    wants_bug_report_ |= key.scancode == SDL_SCANCODE_F10;
}

void Stay::toggle_editing() {
    editing_ = !editing_;
    wants_mouse_ = !editing_;
    editor_.end_stroke();
    // The server answers with the reason, and how to become an editor.
    if (editing_ && !game_->session().welcome().may_edit) game_->session().submit(ApplyEdits{});
}

void Stay::set_covered(bool is_covered) {
    is_covered_ = is_covered;
    controls_.release_all();
    editor_.end_stroke();
    update_mouse(false);
}

// With a gamepad, the brush is in the middle of the picture.
void Stay::update_mouse(bool uses_pad) {
    const bool steers = (wants_mouse_ || uses_pad) && !is_covered_ && game_->is_ready();
    if (std::exchange(steers_, steers) == steers) return;
    capture_mouse(steers);
    controls_.set_steering(steers);
}

Result<> Stay::update(const Preferences& preferences, bool uses_pad, double elapsed_s) {
    Session& session = game_->session();
    controls_.bindings = preferences.keys;
    controls_.look_speed = preferences.mouse_speed;
    controls_.inverts_look = preferences.invert_mouse;
    game_->third_person = preferences.third_person;
    update_mouse(uses_pad);
    controls_.turn(game_->look, elapsed_s);
    if (controls_.flying && session.has_joined() && !session.welcome().may_fly) {
        controls_.flying = false;
        hud_.announce("This server lets only editors fly.");
    }
    const Result<int> ticks = game_->update(elapsed_s, controls_.input(game_->look));
    if (!ticks) return fail(ticks);
    if (*ticks > 0) controls_.ticks_were_run();
    if (session.has_joined() && !std::exchange(has_markers_, true)) load_markers();
    announce_outcomes(session, hud_);
    chat_.follow(session, elapsed_s);
    recorder_.follow(*game_, elapsed_s);
    if (const std::optional<Result<std::string>> saved = screenshot_.take()) hud_.tell(*saved);
    if ((since_shader_check_s_ += elapsed_s) > shader_check_interval_s) {
        game_->reload_changed_shaders();
        since_shader_check_s_ = 0;
    }
    return {};
}

void Stay::load_markers() {
    const std::filesystem::path file = markers_file(game_->session().welcome().world.id);
    Result<std::vector<Marker>> markers = read_markers(file);
    if (!markers) return hud_.tell(fail("{}. New markers will not be saved.", markers.error().message));
    markers_ = std::move(*markers);
    markers_file_ = file;
}

FrameStats Stay::draw_land(double elapsed_s) {
    overlays_.apply(*game_);
    Frame frame = game_->frame(elapsed_s);
    frame.settle = game_->is_ready() && !std::exchange(has_shown_land_, true);
    const FrameStats stats = game_->draw(frame);
    take_pictures();
    return stats;
}

void Stay::take_pictures() {
    if (std::exchange(wants_bug_report_, false)) hud_.tell(save_bug_report(*game_, overlays_, game_->picture()));
    if (screenshot_.is_busy() || !std::exchange(wants_screenshot_, false)) return;
    screenshot_.start([picture = game_->picture(), file = dated_save("screenshots", ".png")] {
        return save_picture(picture, file).map([&] { return "Saved " + file.string(); });
    });
}

void Stay::show_tools(double elapsed_s) {
    overlays_.show(*game_, elapsed_s);
    if (editing_ && !is_covered_) Theme::dress([&] { editor_.show(*game_, elapsed_s); }, Type::small);
}

void Stay::show_bearings(bool has_minimap, double elapsed_s) {
    const Session& session = game_->session();
    show_name_tags(session, game_->camera());
    show_compass(session.player().eye().ground(), game_->look.heading_degrees, markers_);
    if (has_minimap) minimap_.show(session, game_->look.heading_degrees, markers_, elapsed_s);
}

bool Stay::show_map(const Press& press, bool uses_pad, double elapsed_s) {
    const std::vector<Marker> before = markers_;
    const bool stays = map_.show(game_->session(), game_->look.heading_degrees, markers_, press, uses_pad, elapsed_s);
    if (markers_ == before || markers_file_.empty()) return stays;
    if (const Result<> saved = write_markers(markers_file_, markers_); !saved) hud_.tell(fail(saved));
    return stays;
}

std::unique_ptr<Game> Stay::end() {
    if (recorder_.is_recording()) hud_.tell(recorder_.toggle(*game_, overlays_));
    capture_mouse(false);
    return std::move(game_);
}

}  // namespace fellwalk
