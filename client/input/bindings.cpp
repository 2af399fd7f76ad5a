#include "client/input/bindings.hpp"

#include <SDL_keyboard.h>

#include <algorithm>

namespace fellwalk {

const std::array<ActionInfo, action_count> all_actions{{
    {Action::forward, "forward", "Forward", SDL_SCANCODE_W},
    {Action::back, "back", "Back", SDL_SCANCODE_S},
    {Action::left, "left", "Step left", SDL_SCANCODE_A},
    {Action::right, "right", "Step right", SDL_SCANCODE_D},
    {Action::run, "run", "Run", SDL_SCANCODE_LSHIFT},
    {Action::jump, "jump", "Jump, or rise", SDL_SCANCODE_SPACE, SDL_CONTROLLER_BUTTON_A},
    {Action::sink, "sink", "Dive, or sink", SDL_SCANCODE_C, SDL_CONTROLLER_BUTTON_B},
    {Action::fly, "fly", "Fly, or land", SDL_SCANCODE_F, SDL_CONTROLLER_BUTTON_Y},
    {Action::look_left, "look_left", "Look left", SDL_SCANCODE_LEFT},
    {Action::look_right, "look_right", "Look right", SDL_SCANCODE_RIGHT},
    {Action::look_up, "look_up", "Look up", SDL_SCANCODE_UP},
    {Action::look_down, "look_down", "Look down", SDL_SCANCODE_DOWN},
    {Action::view, "view", "First or third person", SDL_SCANCODE_V, SDL_CONTROLLER_BUTTON_RIGHTSTICK},
    {Action::map, "map", "Map", SDL_SCANCODE_M, SDL_CONTROLLER_BUTTON_BACK},
    {Action::chat, "chat", "Chat", SDL_SCANCODE_RETURN, SDL_CONTROLLER_BUTTON_DPAD_UP},
    {Action::players, "players", "Players", SDL_SCANCODE_TAB, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    {Action::edit, "edit", "Edit the land", SDL_SCANCODE_E, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    {Action::screenshot, "screenshot", "Screenshot", SDL_SCANCODE_F12, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    {Action::hint, "hint", "Show the keys", SDL_SCANCODE_H, SDL_CONTROLLER_BUTTON_LEFTSTICK},
    {Action::fullscreen, "fullscreen", "Fullscreen", SDL_SCANCODE_F11},
}};

Bindings::Bindings() {
    std::ranges::transform(all_actions, keys_.begin(), &ActionInfo::usual_key);
}

std::optional<Action> Bindings::action_of(SDL_Scancode key) const {
    const auto* found = std::ranges::find(keys_, key);
    return found != keys_.end() ? std::optional(Action(found - keys_.begin())) : std::nullopt;
}

Result<> Bindings::bind(Action action, SDL_Scancode key) {
    const char* name = SDL_GetScancodeName(key);
    // The settings file could not name it.
    if (key == SDL_SCANCODE_UNKNOWN || SDL_GetScancodeFromName(name) != key) return fail("that key has no name");
    if (key == SDL_SCANCODE_ESCAPE || (key >= SDL_SCANCODE_F1 && key <= SDL_SCANCODE_F10))
        return fail("{} is kept for the menu and the overlays", name);
    std::ranges::replace(keys_, key, key_of(action));
    keys_[size_t(action)] = key;
    return {};
}

std::string Bindings::label_of(Action action) const {
    const SDL_Scancode key = key_of(action);
    if (key == SDL_SCANCODE_RETURN) return "Enter";
    if (key == SDL_SCANCODE_LSHIFT) return "Shift";
    const std::string label = SDL_GetKeyName(SDL_GetKeyFromScancode(key));
    return label.empty() ? SDL_GetScancodeName(key) : label;
}

std::optional<Action> action_of_button(int button) {
    const auto* found = std::ranges::find(all_actions, SDL_GameControllerButton(button), &ActionInfo::button);
    return found != all_actions.end() ? std::optional(found->action) : std::nullopt;
}

}  // namespace fellwalk
