// Turns the keyboard and the gamepad into one queue of presses, so that menus need not tell them apart, and lose
// nothing in a slow frame.
#pragma once

#include <SDL_events.h>

#include <array>
#include <deque>
#include <string>

namespace fellwalk {

enum class MenuKey {
    none,
    up,
    down,
    left,
    right,
    accept,
    back,
    more,
    less,  // Page Up and Page Down, or the shoulder buttons.
    erase,
    erase_next,  // Backspace or the gamepad's X, and Delete.
    alternate,   // The gamepad's Y.
    home,
    end,
    clear,
    text,
    other
};

struct Press {
    MenuKey key = MenuKey::none;
    std::string text;                              // Typed or pasted.
    SDL_Scancode scancode = SDL_SCANCODE_UNKNOWN;  // If it came from the keyboard.
    bool is_from_pad = false;
};

class MenuInput {
public:
    void handle(const SDL_Event& event);

    // One a frame. While a field is being typed in, letters come as text, and otherwise as keys.
    Press take(double elapsed_s, bool is_typing);

    void clear() { *this = {}; }

private:
    void press_key(const SDL_KeyboardEvent& event);
    void tilt(const SDL_ControllerAxisEvent& motion);
    void press_pad(MenuKey key);

    std::deque<Press> queue_;
    std::array<MenuKey, 2> stick_{};  // The way that each of its axes leans.
    MenuKey held_ = MenuKey::none;    // On a gamepad, which has no repeat of its own.
    double until_repeat_s_ = 0;
};

}  // namespace fellwalk
