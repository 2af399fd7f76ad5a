#include "client/app/controls.hpp"

#include "tests/support/checks.hpp"

namespace fellwalk {
namespace {

struct Player {
    Controls controls;
    Look look{90, 0};

    void key(SDL_EventType type, SDL_Scancode code) {
        controls.handle({.key = {.type = type, .keysym = {.scancode = code}}}, look);
    }
    void move_mouse(int right) { controls.handle({.motion = {.type = SDL_MOUSEMOTION, .xrel = right}}, look); }
    void focus(SDL_WindowEventID change) {
        controls.handle({.window = {.type = SDL_WINDOWEVENT, .event = uint8_t(change)}}, look);
    }
};

}  // namespace

TEST_CASE_FIXTURE(Player, "keys move the player the way that they look, and only a flyer goes up") {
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

}  // namespace fellwalk
