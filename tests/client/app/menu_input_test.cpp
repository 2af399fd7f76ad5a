#include "client/input/menu_input.hpp"

#include <random>

#include "client/input/text_editing.hpp"
#include "client/menus/pad_keyboard.hpp"
#include "net/plain_text.hpp"
#include "tests/support/checks.hpp"

namespace fellwalk {
namespace {

struct Hands {
    MenuInput input;

    void key(SDL_Keycode code) { input.handle({.key = {.type = SDL_KEYDOWN, .keysym = {.sym = code}}}); }
    void type(char letter) {
        key(letter);
        input.handle({.text = {.type = SDL_TEXTINPUT, .text = {letter}}});
    }
    void tilt_down(int16_t value) {
        input.handle({.caxis = {.type = SDL_CONTROLLERAXISMOTION, .axis = SDL_CONTROLLER_AXIS_LEFTY, .value = value}});
    }
};

}  // namespace

TEST_CASE_FIXTURE(Hands, "all that is typed in one slow frame arrives, in order") {
    for (const char letter : {'h', 'i'}) type(letter);
    key(SDLK_BACKSPACE);
    type('o');
    key(SDLK_RETURN);
    CHECK(input.take(0, true).text == "hi");
    CHECK(input.take(0, true).key == MenuKey::erase);
    CHECK(input.take(0, true).text == "o");
    CHECK(input.take(0, true).key == MenuKey::accept);
    CHECK(input.take(0, true).key == MenuKey::none);
}

TEST_CASE_FIXTURE(Hands, "a trembling stick presses once, repeats while it is held, and stops when let go") {
    for (const int value : {22'000, 18'000, 23'000}) tilt_down(int16_t(value));
    CHECK(input.take(0.1, false).key == MenuKey::down);
    CHECK(input.take(0.1, false).key == MenuKey::none);
    CHECK(input.take(0.3, false).key == MenuKey::down);
    tilt_down(0);
    CHECK(input.take(9, false).key == MenuKey::none);
}

TEST_CASE("whatever is typed, pasted or erased, a line stays printable and within its limit") {
    const std::array<std::string, 7> pasted{"a", "é", "雪", "two\nlines", "\xff\x80", "\x1b[2J", std::string(99, 'x')};
    std::mt19937 random(1);
    std::string text;
    size_t caret = 0, longest = 0;
    for (int step = 0; step < 5'000; ++step) {
        const MenuKey key = random() % 3 == 0 ? MenuKey::text : MenuKey(random() % size_t(MenuKey::other));
        edit_text(text, caret, {key, pasted[random() % pasted.size()]}, 20);
        REQUIRE((caret <= text.size() && printable(text) == text));
        longest = std::max(longest, text.size());
    }
    CHECK(longest == 20);
    CHECK(masked("é雪x") == "***");
}

TEST_CASE("a gamepad types through the keyboard on the screen") {
    PadKeyboard keyboard;
    std::string text;
    size_t caret = 0;
    Press last;

    constexpr MenuKey a = MenuKey::accept, y = MenuKey::alternate, up = MenuKey::up;
    for (const MenuKey key : {a, y, a, y, MenuKey::right, a, a, MenuKey::erase, MenuKey::more, up, a, up, a}) {
        last = keyboard.translate({.key = key, .is_from_pad = true}, true);
        edit_text(text, caret, last, 20);
    }
    CHECK(text == "Qw 2");
    CHECK(last.key == MenuKey::accept);
}

}  // namespace fellwalk
