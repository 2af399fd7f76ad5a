// Where each event goes: to the land, or to the screen that covers it.
#include <SDL.h>

#include "client/app/front_end.hpp"
#include "client/profile/saves.hpp"

namespace fellwalk {

void FrontEnd::poll_events() {
    // While it is on, an input method may take the walking keys for itself.
    const bool wants_text = screen_ != Screen::land || ImGui::GetIO().WantTextInput;
    if (wants_text != (SDL_IsTextInputActive() == SDL_TRUE)) wants_text ? SDL_StartTextInput() : SDL_StopTextInput();
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) handle(event);
    if (dropped_.empty()) return;
    turn_to(Screen::menu);
    set_out(is_world_file(dropped_[0]) ? Trip{.world = dropped_[0]} : Trip{.imports = dropped_});
    dropped_.clear();
}

void FrontEnd::handle(const SDL_Event& event) {
    Gui::handle(event);
    gamepads_->handle(event);
    const bool is_key = event.type == SDL_KEYDOWN && event.key.repeat == 0;
    const bool is_button = event.type == SDL_CONTROLLERBUTTONDOWN;
    const bool is_start = is_button && event.cbutton.button == SDL_CONTROLLER_BUTTON_START;
    has_quit_ |=
        event.type == SDL_QUIT || (is_key && event.key.keysym.sym == SDLK_q && (event.key.keysym.mod & KMOD_CTRL) != 0);
    if (event.type == SDL_DROPFILE) dropped_.emplace_back(event.drop.file);
    if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) SDL_free(event.drop.file);
    if (is_key && stay_) stay_->press_tool_key(event.key.keysym);

    if (screen_ == Screen::land) {
        if (is_start || (is_key && event.key.keysym.scancode == SDL_SCANCODE_ESCAPE)) return turn_to(Screen::menu);
        if (const std::optional<Action> action = stay_->handle(event)) act(*action);
        if (screen_ == Screen::chat && is_button) pad_keyboard_.open();
        return;
    }
    const auto begins = [&](Action action) {
        return !is_typing() && ((is_key && event.key.keysym.scancode == profile_.preferences.keys.key_of(action)) ||
                                (is_button && event.cbutton.button == all_actions[size_t(action)].button));
    };
    const bool closes_map = screen_ == Screen::map && begins(Action::map);
    if (closes_map || (is_start && stay_ && !travel_)) return turn_to(Screen::land);
    if (begins(Action::fullscreen) && !menu_.takes_any_key()) act(Action::fullscreen);
    menu_input_.handle(event);
}

void FrontEnd::act(Action action) {
    Preferences& preferences = profile_.preferences;
    preferences.fullscreen ^= action == Action::fullscreen;
    preferences.third_person ^= action == Action::view;
    if (action == Action::hint) hud_.toggle_keys();
    if (action == Action::chat) turn_to(Screen::chat);
    if (action == Action::map) {
        turn_to(Screen::map);
        stay_->map().open(stay_->game().session());
    }
    if (action == Action::players) {
        turn_to(Screen::menu);
        menu_.open_players();
    }
}

void FrontEnd::turn_to(Screen screen) {
    screen_ = screen;
    is_laid_out_ = false;
    menu_input_.clear();
    menu_.open();
    if (stay_) stay_->set_covered(screen != Screen::land);
}

bool FrontEnd::is_typing() {
    return screen_ == Screen::chat || (screen_ == Screen::map && stay_->map().is_typing()) ||
           (screen_ == Screen::menu && !travel_ && menu_.is_typing());
}

}  // namespace fellwalk
