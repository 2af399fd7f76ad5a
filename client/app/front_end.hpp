// The game as a player meets it: one window, the menu, and one world after another.
#pragma once

#include "client/app/play.hpp"
#include "client/app/stay.hpp"
#include "client/app/travel.hpp"
#include "client/input/gamepads.hpp"
#include "client/menus/menu.hpp"
#include "client/menus/pad_keyboard.hpp"

namespace fellwalk {

enum class Screen { land, menu, map, chat };

class FrontEnd {
public:
    explicit FrontEnd(const PlayOptions& options);

    // These fail if the world or server that the options name cannot be played. Later failures go to the menu.
    Result<> start();
    Result<> run_frame(double elapsed_s);

    bool has_quit() const { return has_quit_; }

    // The least time from one frame to the next.
    double frame_interval_s() const;

    // Null if the player is in no world.
    std::unique_ptr<Game> leave();
    Game* game() { return stay_ ? &stay_->game() : nullptr; }

    Screen screen() const { return screen_; }
    bool is_travelling() const { return travel_.has_value(); }

private:
    // Input, in front_end_input.cpp.
    void poll_events();
    void handle(const SDL_Event& event);
    void act(Action action);
    void turn_to(Screen screen);
    bool is_typing();

    // Worlds.
    GameOptions game_options() const;
    void set_out(Trip trip);
    Result<> follow_travel();
    Result<> arrive(std::unique_ptr<Game> game, const GameOptions& options);
    Result<> lose_world(const Error& error);
    Result<> report(const Error& error, Refusal refusal, const std::optional<Address>& server);
    void follow_preferences();

    // Drawing.
    std::optional<FrameStats> draw(double elapsed_s);
    void show(double elapsed_s);
    void show_menu(const Press& press);

    PlayOptions options_;
    Profile profile_;
    Preferences applied_;
    std::shared_ptr<Display> display_;
    std::optional<Gamepads> gamepads_;
    Theme theme_;
    Hud hud_;
    Menu menu_;
    MenuInput menu_input_;
    PadKeyboard pad_keyboard_;
    Screen screen_ = Screen::land;
    std::optional<Stay> stay_;
    std::optional<Travel> travel_;
    std::vector<std::filesystem::path> dropped_;
    bool is_laid_out_ = false;  // Until the screen has been shown once, it cannot tell what a press means.
    bool is_first_try_ = true;  // The player has yet to stand in a world, or to ask for another.
    Result<> ending_;           // Why the world that the options name was lost, until another takes its place.
    bool is_in_first_world_ = true, has_quit_ = false;
};

}  // namespace fellwalk
