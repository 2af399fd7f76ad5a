// What a player can do, and the key and the gamepad button for each. Keys go by their place on the keyboard.
#pragma once

#include <SDL_gamecontroller.h>
#include <SDL_scancode.h>

#include <array>
#include <optional>

#include "world/base/result.hpp"

namespace fellwalk {

enum class Action {
    forward,
    back,
    left,
    right,
    run,
    jump,
    sink,
    fly,
    look_left,
    look_right,
    look_up,
    look_down,
    view,
    map,
    chat,
    players,
    edit,
    screenshot,
    hint,
    fullscreen
};

struct ActionInfo {
    Action action;
    const char* name;  // In the settings file.
    const char* label;
    SDL_Scancode usual_key;
    SDL_GameControllerButton button = SDL_CONTROLLER_BUTTON_INVALID;
};

constexpr size_t action_count = size_t(Action::fullscreen) + 1;

// In the order of Action.
extern const std::array<ActionInfo, action_count> all_actions;

// Each action has one key, and no key has two actions.
class Bindings {
public:
    Bindings();

    SDL_Scancode key_of(Action action) const { return keys_[size_t(action)]; }
    std::optional<Action> action_of(SDL_Scancode key) const;

    // An action that had the key takes this one's old key. Esc and F1 to F10 are not to be had.
    Result<> bind(Action action, SDL_Scancode key);

    // As the player's keyboard labels it.
    std::string label_of(Action action) const;

    bool operator==(const Bindings&) const = default;

private:
    std::array<SDL_Scancode, action_count> keys_{};
};

std::optional<Action> action_of_button(int button);

}  // namespace fellwalk
