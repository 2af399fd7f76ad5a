#include "client/app/front_end.hpp"

#include <SDL.h>

#include "server/store/editors.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/shell.hpp"
#include "world/base/clock.hpp"

namespace fellwalk {
namespace {

constexpr double frame_s = 0.02, patience_s = 120;

// The whole game with no display, and a gamepad that SDL takes for a real one.
struct Couch {
    TempFolder folder;
    FrontEnd front_end{{.game = {.venue = {.world = make_world("one.fell", 1)},
                                 .window = {.size = {320, 200}, .headless = true},
                                 .start = Destination{{128, 128}},
                                 .look = Look{90, 0},
                                 .quality = Quality::low,
                                 .settings = {{"grass_m", 0}, {"object_distance_m", 0}}},
                        .preferences = folder / "settings.toml"}};
    SDL_Joystick* pad = nullptr;

    Couch() {
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        must(front_end.start());
        play_until([&] { return session().state() == SessionState::playing; });
        plug_in();
    }

    std::filesystem::path make_world(const char* name, uint64_t seed) const {
        const GeneratorChoice choice{DiamondSquareSettings::name, seed, {{"size", 256}, {"max-height", 4}}};
        must(create_generated_world(folder / name, choice, must(local_user())));
        return folder / name;
    }

    Session& session() { return front_end.game()->session(); }
    Preferences saved() const { return must(read_preferences(folder / "settings.toml")); }

    void play() { must(front_end.run_frame(frame_s)); }
    void play_until(const std::function<bool()>& done) {
        for (const double deadline_s = now_s() + patience_s; !done(); play()) REQUIRE(now_s() < deadline_s);
    }

    void plug_in() {
        pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                                         SDL_CONTROLLER_BUTTON_MAX, 0));
        REQUIRE(pad != nullptr);
        play();
    }

    void unplug() {
        SDL_JoystickClose(pad);
        SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
        play();
    }

    void press(std::initializer_list<SDL_GameControllerButton> buttons) {
        for (const SDL_GameControllerButton button : buttons) {
            for (const int state : {SDL_PRESSED, SDL_RELEASED}) {
                SDL_JoystickSetVirtualButton(pad, button, uint8_t(state));
                play();
            }
        }
    }

    void drop(const std::filesystem::path& file) {
        SDL_Event event{.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(file.c_str())}};
        SDL_PushEvent(&event);
        play();
    }
};

constexpr auto a = SDL_CONTROLLER_BUTTON_A, b = SDL_CONTROLLER_BUTTON_B, start = SDL_CONTROLLER_BUTTON_START;
constexpr auto up = SDL_CONTROLLER_BUTTON_DPAD_UP, down = SDL_CONTROLLER_BUTTON_DPAD_DOWN,
               right = SDL_CONTROLLER_BUTTON_DPAD_RIGHT;

}  // namespace

TEST_CASE_FIXTURE(Couch, "a gamepad walks, stops when it is pulled out, and works when it is plugged in again") {
    const WalkState& player = session().player().state();
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    play_until([&] { return player.east_m_per_s > 2; });
    unplug();
    play_until([&] { return player.east_m_per_s == 0; });
    plug_in();
    press({SDL_CONTROLLER_BUTTON_RIGHTSTICK});
    play_until([&] { return front_end.game()->frame(0).figures.size() == 1; });
    CHECK(front_end.game()->camera().eye.x_m < player.feet.x_m - 0.5);
    CHECK(saved().third_person);
}

TEST_CASE_FIXTURE(Couch, "a gamepad changes settings, marks the map, edits the land and quits") {
    press({start, up, up, up, a, down, down, down, down, right});
    CHECK(front_end.game()->settings.fov_degrees == 65);
    CHECK(saved().field_of_view == 65);
    press({b, b});
    CHECK(front_end.screen() == Screen::land);

    press({SDL_CONTROLLER_BUTTON_BACK, right, a, a, a, up, up, a, b});
    const std::vector<Marker> markers = must(read_markers(markers_file(session().welcome().world.id)));
    REQUIRE(markers.size() == 1);
    CHECK((markers[0].name == "q" && markers[0].place.x_m > 128 && markers[0].place.z_m == 128));

    front_end.game()->look.pitch_degrees = -30;
    press({SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER});
    play_until([&] { return session().progress().revision > 0; });
    press({start, up, a});
    CHECK(front_end.has_quit());
}

TEST_CASE_FIXTURE(Couch, "a dropped world opens in the same window, and one that cannot open costs nothing") {
    const SDL_Window* window = front_end.game()->window().handle();
    const int64_t first = session().welcome().world.id;
    drop(folder / "missing.fell");
    play_until([&] { return !front_end.is_travelling(); });
    CHECK(front_end.screen() == Screen::menu);
    CHECK(session().welcome().world.id == first);

    drop(make_world("two.fell", 2));
    play_until([&] { return front_end.screen() == Screen::land && front_end.game()->is_ready(); });
    CHECK(session().welcome().world.id != first);
    CHECK(front_end.game()->window().handle() == window);
}

}  // namespace fellwalk
