#include "client/app/controls.hpp"

#include "tests/support/checks.hpp"

namespace fellwalk {
namespace {

struct Player {
    Controls controls;
    Look look{90, 0};

    std::optional<Action> key(SDL_EventType type, SDL_Scancode code, uint16_t modifiers = 0) {
        return controls.handle({.key = {.type = type, .keysym = {.scancode = code, .mod = modifiers}}}, look);
    }
    void move_mouse(int right, int down = 0) {
        controls.handle({.motion = {.type = SDL_MOUSEMOTION, .xrel = right, .yrel = down}}, look);
    }
    void tilt(SDL_GameControllerAxis axis, double share) {
        controls.handle({.caxis = {.type = SDL_CONTROLLERAXISMOTION,
                                   .axis = uint8_t(axis),
                                   .value = int16_t(share * SDL_JOYSTICK_AXIS_MAX)}},
                        look);
    }
    void focus(SDL_WindowEventID change) {
        controls.handle({.window = {.type = SDL_WINDOWEVENT, .event = uint8_t(change)}}, look);
    }
};

}  // namespace

TEST_CASE_FIXTURE(Player, "keys move the player the way that they look, and only a flyer follows the pitch") {
    look.pitch_degrees = 30;
    key(SDL_KEYDOWN, SDL_SCANCODE_W);
    CHECK(controls.input(look) == WalkInput{.east = 127});
    key(SDL_KEYDOWN, SDL_SCANCODE_D);
    CHECK(controls.input(look) == WalkInput{.east = 90, .south = 90});
    key(SDL_KEYUP, SDL_SCANCODE_D);
    key(SDL_KEYDOWN, SDL_SCANCODE_F);
    CHECK(controls.input(look).up >= 63);
}

TEST_CASE_FIXTURE(Player, "capturing, releasing and refocusing cause no jump in the view") {
    move_mouse(500);
    controls.set_steering(true);
    move_mouse(640);
    focus(SDL_WINDOWEVENT_FOCUS_LOST);
    focus(SDL_WINDOWEVENT_FOCUS_GAINED);
    move_mouse(-900);
    CHECK(look.heading_degrees == 90);
    move_mouse(100);
    CHECK(look.heading_degrees == doctest::Approx(102));
    controls.set_steering(false);
    move_mouse(300);
    CHECK(look.heading_degrees == doctest::Approx(102));
}

TEST_CASE_FIXTURE(Player, "the arrow keys look, never past straight up, and losing focus lets go of every key") {
    for (const SDL_Scancode code : {SDL_SCANCODE_LEFT, SDL_SCANCODE_UP, SDL_SCANCODE_W}) key(SDL_KEYDOWN, code);
    controls.turn(look, 1);
    CHECK(look.heading_degrees == doctest::Approx(350));
    CHECK(look.pitch_degrees == Look::max_pitch_degrees);
    focus(SDL_WINDOWEVENT_FOCUS_LOST);
    CHECK(controls.input(look) == WalkInput{});
}

TEST_CASE_FIXTURE(Player, "a tap of the jump key between two ticks still jumps, once") {
    key(SDL_KEYDOWN, SDL_SCANCODE_SPACE);
    key(SDL_KEYUP, SDL_SCANCODE_SPACE);
    CHECK(controls.input(look).jump);
    controls.ticks_were_run();
    CHECK(!controls.input(look).jump);
}

TEST_CASE_FIXTURE(Player, "diving and rising take nothing from the speed over the ground") {
    key(SDL_KEYDOWN, SDL_SCANCODE_W);
    key(SDL_KEYDOWN, SDL_SCANCODE_C);
    CHECK(controls.input(look) == WalkInput{.east = 127, .up = -127});
}

TEST_CASE_FIXTURE(Player, "the mouse follows its speed and inversion, and the look keys do not") {
    controls.look_speed = 2;
    controls.inverts_look = true;
    controls.set_steering(true);
    move_mouse(0);
    move_mouse(100, 100);
    CHECK(look.heading_degrees == doctest::Approx(114));
    CHECK(look.pitch_degrees == doctest::Approx(24));
    key(SDL_KEYDOWN, SDL_SCANCODE_UP);
    controls.turn(look, 0.1);
    CHECK(look.pitch_degrees == doctest::Approx(34));
}

TEST_CASE_FIXTURE(Player, "a key that is bound again swaps with its old holder, and the menu's keys are refused") {
    must(controls.bindings.bind(Action::forward, SDL_SCANCODE_M));
    CHECK(key(SDL_KEYDOWN, SDL_SCANCODE_W) == Action::map);
    CHECK(controls.input(look).east == 0);
    key(SDL_KEYDOWN, SDL_SCANCODE_M);
    CHECK(controls.input(look).east == 127);
    for (const SDL_Scancode kept : {SDL_SCANCODE_ESCAPE, SDL_SCANCODE_F1, SDL_SCANCODE_F10, SDL_SCANCODE_UNKNOWN})
        CHECK(!controls.bindings.bind(Action::jump, kept));
    for (const ActionInfo& info : all_actions)
        CHECK(controls.bindings.action_of(controls.bindings.key_of(info.action)) == info.action);
}

TEST_CASE_FIXTURE(Player, "Ctrl makes a key a shortcut, unless Ctrl has an action") {
    CHECK(!key(SDL_KEYDOWN, SDL_SCANCODE_W, KMOD_LCTRL));
    must(controls.bindings.bind(Action::run, SDL_SCANCODE_LCTRL));
    key(SDL_KEYDOWN, SDL_SCANCODE_LCTRL, KMOD_LCTRL);
    key(SDL_KEYDOWN, SDL_SCANCODE_W, KMOD_LCTRL);
    CHECK(controls.input(look) == WalkInput{.east = 127, .run = true});
}

TEST_CASE_FIXTURE(Player, "a resting stick does nothing, and a tilted one walks as fast as it leans") {
    tilt(SDL_CONTROLLER_AXIS_LEFTY, -0.15);
    tilt(SDL_CONTROLLER_AXIS_RIGHTX, 0.15);
    controls.turn(look, 1);
    CHECK(controls.input(look) == WalkInput{});
    CHECK(look.heading_degrees == 90);
    tilt(SDL_CONTROLLER_AXIS_LEFTY, -0.575);
    CHECK(std::abs(controls.input(look).east - 64) <= 1);
    tilt(SDL_CONTROLLER_AXIS_LEFTY, -1);
    tilt(SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1);
    CHECK(controls.input(look) == WalkInput{.east = 127, .run = true});
    tilt(SDL_CONTROLLER_AXIS_RIGHTX, 1);
    controls.turn(look, 0.5);
    CHECK(look.heading_degrees == doctest::Approx(170));
}

}  // namespace fellwalk
