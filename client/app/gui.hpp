// Dear ImGui on the game's window, and the few helpers that every panel uses.
#pragma once

#include <imgui.h>

#include <functional>

#include "client/app/window.hpp"
#include "renderer/frame.hpp"

union SDL_Event;

namespace fellwalk {

class Gui {
public:
    explicit Gui(const Window& window);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    static void handle(const SDL_Event& event);

    // While the mouse steers the camera, panels ignore it.
    static void set_mouse_enabled(bool enabled);

    // Lays out the panels that `build` makes, without showing them. A new panel needs this once to find its size.
    void lay_out(const std::function<void()>& build) const;

    // The same, and draws them over the back buffer.
    void draw(const std::function<void()>& build) const;

private:
    const Window& window_;
};

// A window and its ImGui. It outlasts each world that is shown in it.
struct Display {
    static Result<std::shared_ptr<Display>> open(const WindowOptions& options);

    explicit Display(std::unique_ptr<Window> opened) : window(std::move(opened)), gui(*window) {}

    std::unique_ptr<Window> window;
    Gui gui;
};

// Never read as a format by ImGui, whatever the text holds.
template <class... Args>
void show_text(fmt::format_string<Args...> format, Args&&... args) {
    ImGui::TextUnformatted(fmt::format(format, std::forward<Args>(args)...).c_str());
}

// A panel that sizes itself, first placed at `anchor`: a share of the way across and down the window.
void show_panel(const char* title, ImVec2 anchor, const std::function<void()>& build, ImGuiWindowFlags flags = 0);

// In the window's units, as ImGui counts. Nothing if it is behind the camera.
std::optional<ImVec2> on_screen(const Camera& camera, WorldPos place);

// Marks drawn over the land, behind every panel.
void draw_world_line(const Camera& camera, WorldPos from, WorldPos to, ImU32 colour, float thickness = 2);
void draw_world_label(const Camera& camera, WorldPos place, ImU32 colour, const std::string& text);

// The ground under the mouse pointer, or under the middle of the picture while the mouse steers.
std::optional<WorldPos> pointed_ground(const Camera& camera, const TilePyramid& tiles);

}  // namespace fellwalk
