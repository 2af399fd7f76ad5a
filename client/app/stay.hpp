// A player's time in one world: the game, and all that they see and hold which ends when they leave it.
#pragma once

#include "client/app/controls.hpp"
#include "client/app/editor_mode.hpp"
#include "client/hud/bearings.hpp"
#include "client/hud/chat.hpp"
#include "client/hud/map_screen.hpp"
#include "client/profile/preferences.hpp"
#include "client/script/recorder.hpp"

namespace fellwalk {

class Stay {
public:
    Stay(std::unique_ptr<Game> game, Hud& hud, const std::vector<std::string>& overlays, bool starts_flying);

    // While nothing covers the land. Returns the action that the event begins, if that is not the stay's own.
    std::optional<Action> handle(const SDL_Event& event);

    // The developer's keys, which work under a menu too.
    void press_tool_key(const SDL_Keysym& key);

    // Something covers the land, or no longer does.
    void set_covered(bool is_covered);

    Result<> update(const Preferences& preferences, bool uses_pad, double elapsed_s);

    // It also takes the pictures that were asked for, before anything is drawn over the land.
    FrameStats draw_land(double elapsed_s);
    bool wants_picture() const { return wants_screenshot_ || wants_bug_report_; }

    // Inside Gui::draw. The last two return whether they stay open.
    void show_tools(double elapsed_s);
    void show_bearings(bool has_minimap, double elapsed_s);
    void show_recent_chat() const { chat_.show_recent(); }
    bool show_chat(const Press& press) { return chat_.show_open(game_->session(), press); }
    bool show_map(const Press& press, bool uses_pad, double elapsed_s);

    // Saves what is being recorded, and gives up the game.
    std::unique_ptr<Game> end();

    Game& game() { return *game_; }
    MapScreen& map() { return map_; }
    const Overlays& overlays() const { return overlays_; }
    bool is_flying() const { return controls_.flying; }

private:
    void toggle_editing();
    void update_mouse(bool uses_pad);
    void load_markers();
    void take_pictures();

    std::unique_ptr<Game> game_;
    Hud& hud_;
    Overlays overlays_;
    Controls controls_;
    EditorMode editor_;
    Recorder recorder_;
    Chat chat_;
    Minimap minimap_;
    MapScreen map_;
    std::vector<Marker> markers_;
    std::filesystem::path markers_file_;  // Empty if it is damaged.
    Backstage<Result<std::string>> screenshot_;
    double since_shader_check_s_ = 0;
    bool is_covered_ = false, editing_ = false, wants_mouse_ = true, steers_ = false;
    bool has_markers_ = false, has_shown_land_ = false, wants_screenshot_ = false, wants_bug_report_ = false;
};

}  // namespace fellwalk
