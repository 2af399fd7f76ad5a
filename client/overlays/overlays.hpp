// The developer's overlays. Each has a name, a key and a place in one menu, and does no work while it is off.
#pragma once

#include <SDL_scancode.h>

#include <set>

#include "client/overlays/panels.hpp"

namespace fellwalk {

std::vector<std::string> overlay_names();

class Overlays {
public:
    // Exactly these. They must be among overlay_names().
    void set(const std::vector<std::string>& names);
    std::vector<std::string> names() const { return {on_.begin(), on_.end()}; }

    // Returns whether the key was one of ours.
    bool press(SDL_Scancode key, bool control);

    // A panel with controls is open.
    bool needs_pointer() const { return shows_menu_ || is_on("settings") || is_on("inspector"); }

    // Before the land is drawn.
    void apply(Game& game) const;

    // Inside Gui::draw.
    void show(Game& game, double elapsed_s);

private:
    bool is_on(const char* name) const { return on_.contains(name); }
    void toggle(const std::string& name);
    void show_menu();

    std::set<std::string, std::less<>> on_;
    bool shows_menu_ = false;
    StreamingPanel streaming_;
    InspectorPanel inspector_;
};

}  // namespace fellwalk
