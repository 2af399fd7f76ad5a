#include "client/input/menu_input.hpp"

#include <SDL_clipboard.h>

#include <cmath>
#include <map>
#include <memory>
#include <utility>

#include "client/input/gamepads.hpp"

namespace fellwalk {
namespace {

constexpr double first_repeat_s = 0.35, repeat_s = 0.07;
constexpr double lean = 0.6, upright = 0.4;  // Apart, so that a trembling stick presses once.

MenuKey meaning_of_key(const SDL_Keysym& key) {
    static const std::map<SDL_Keycode, MenuKey> keys{
        {SDLK_UP, MenuKey::up},           {SDLK_DOWN, MenuKey::down},         {SDLK_LEFT, MenuKey::left},
        {SDLK_RIGHT, MenuKey::right},     {SDLK_RETURN, MenuKey::accept},     {SDLK_KP_ENTER, MenuKey::accept},
        {SDLK_ESCAPE, MenuKey::back},     {SDLK_PAGEUP, MenuKey::more},       {SDLK_PAGEDOWN, MenuKey::less},
        {SDLK_BACKSPACE, MenuKey::erase}, {SDLK_DELETE, MenuKey::erase_next}, {SDLK_HOME, MenuKey::home},
        {SDLK_END, MenuKey::end}};
    if (key.sym == SDLK_TAB) return (key.mod & KMOD_SHIFT) != 0 ? MenuKey::up : MenuKey::down;
    if (key.sym == SDLK_BACKSPACE && (key.mod & KMOD_CTRL) != 0) return MenuKey::clear;
    const auto found = keys.find(key.sym);
    return found != keys.end() ? found->second : MenuKey::other;
}

MenuKey meaning_of_button(int button) {
    static const std::map<int, MenuKey> buttons{{SDL_CONTROLLER_BUTTON_DPAD_UP, MenuKey::up},
                                                {SDL_CONTROLLER_BUTTON_DPAD_DOWN, MenuKey::down},
                                                {SDL_CONTROLLER_BUTTON_DPAD_LEFT, MenuKey::left},
                                                {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, MenuKey::right},
                                                {SDL_CONTROLLER_BUTTON_A, MenuKey::accept},
                                                {SDL_CONTROLLER_BUTTON_B, MenuKey::back},
                                                {SDL_CONTROLLER_BUTTON_X, MenuKey::erase},
                                                {SDL_CONTROLLER_BUTTON_Y, MenuKey::alternate},
                                                {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, MenuKey::more},
                                                {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, MenuKey::less}};
    const auto found = buttons.find(button);
    return found != buttons.end() ? found->second : MenuKey::none;
}

bool repeats(MenuKey key) {
    return key != MenuKey::accept && key != MenuKey::back && key != MenuKey::alternate;
}

}  // namespace

void MenuInput::handle(const SDL_Event& event) {
    if (event.type == SDL_KEYDOWN) {
        press_key(event.key);
    } else if (event.type == SDL_TEXTINPUT) {
        queue_.push_back({MenuKey::text, event.text.text});
    } else if (event.type == SDL_CONTROLLERBUTTONDOWN) {
        press_pad(meaning_of_button(event.cbutton.button));
    } else if (event.type == SDL_CONTROLLERAXISMOTION && event.caxis.axis <= SDL_CONTROLLER_AXIS_LEFTY) {
        tilt(event.caxis);
    } else if (event.type == SDL_CONTROLLERDEVICEREMOVED ||
               (event.type == SDL_CONTROLLERBUTTONUP && meaning_of_button(event.cbutton.button) == held_)) {
        held_ = MenuKey::none;
    }
}

void MenuInput::press_key(const SDL_KeyboardEvent& event) {
    const MenuKey key = meaning_of_key(event.keysym);
    if (event.keysym.sym == SDLK_v && (event.keysym.mod & (KMOD_CTRL | KMOD_GUI)) != 0) {
        const std::unique_ptr<char, decltype(&SDL_free)> pasted(SDL_GetClipboardText(), SDL_free);
        queue_.push_back({MenuKey::text, pasted ? pasted.get() : ""});
    } else if (event.repeat == 0 || (repeats(key) && queue_.empty())) {  // Repeats must not pile up in slow frames.
        queue_.push_back({.key = key, .scancode = event.keysym.scancode});
    }
}

void MenuInput::tilt(const SDL_ControllerAxisEvent& motion) {
    const double share = share_of(motion);
    const MenuKey toward = motion.axis == SDL_CONTROLLER_AXIS_LEFTX ? (share < 0 ? MenuKey::left : MenuKey::right)
                                                                    : (share < 0 ? MenuKey::up : MenuKey::down);
    MenuKey& leaning = stick_[motion.axis];
    if (std::abs(share) > lean && std::exchange(leaning, toward) != toward) press_pad(toward);
    if (std::abs(share) < upright && std::exchange(leaning, MenuKey::none) == held_) held_ = MenuKey::none;
}

void MenuInput::press_pad(MenuKey key) {
    if (key == MenuKey::none) return;
    queue_.push_back({.key = key, .is_from_pad = true});
    held_ = repeats(key) ? key : MenuKey::none;
    until_repeat_s_ = first_repeat_s;
}

Press MenuInput::take(double elapsed_s, bool is_typing) {
    if (held_ != MenuKey::none && queue_.empty() && (until_repeat_s_ -= elapsed_s) <= 0) {
        until_repeat_s_ = repeat_s;
        return {.key = held_, .is_from_pad = true};
    }
    Press taken;
    for (; !queue_.empty(); queue_.pop_front()) {
        const Press& next = queue_.front();
        if (next.key == (is_typing ? MenuKey::other : MenuKey::text)) continue;
        if (taken.key == MenuKey::none) {
            taken = next;
        } else if (taken.key == MenuKey::text && next.key == MenuKey::text) {
            taken.text += next.text;
        } else {
            break;
        }
    }
    return taken;
}

}  // namespace fellwalk
