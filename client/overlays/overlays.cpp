#include "client/overlays/overlays.hpp"

#include <SDL_keyboard.h>

namespace fellwalk {
namespace {

struct Overlay {
    const char* name;
    const char* purpose;
    SDL_Scancode key;  // A function key alone, and any other with Ctrl.
    bool DebugView::*flag = nullptr;
    PageContent content = PageContent::ground;

    bool needs_control() const { return key < SDL_SCANCODE_F1; }
};

constexpr std::array<Overlay, 18> all_overlays{{
    {"frame", "Frame times, passes and memory", SDL_SCANCODE_F2, &DebugView::time_passes},
    {"streaming", "Tiles, bandwidth and the link", SDL_SCANCODE_F3},
    {"physics", "The ground underfoot", SDL_SCANCODE_F4},
    {"inspector", "The tile under the pointer", SDL_SCANCODE_F5},
    {"settings", "Every renderer setting", SDL_SCANCODE_F6},
    {"frozen", "Freeze culling, and fly out of it", SDL_SCANCODE_F7},
    {"wireframe", "Triangles", SDL_SCANCODE_1, &DebugView::wireframe},
    {"lod", "Colour by level of detail", SDL_SCANCODE_2, &DebugView::levels},
    {"tiles", "Tile borders and coordinates", SDL_SCANCODE_3, &DebugView::tile_borders},
    {"normals", "Normals as colours", SDL_SCANCODE_4, nullptr, PageContent::normals},
    {"slope", "Red is too steep to climb", SDL_SCANCODE_5, nullptr, PageContent::slope},
    {"contours", "Every 10 m", SDL_SCANCODE_6, &DebugView::contours},
    {"overdraw", "Brighter is shaded more often", SDL_SCANCODE_7, &DebugView::overdraw},
    {"pages", "Cached pages", SDL_SCANCODE_8, &DebugView::page_borders},
    {"weight0", "The splat weight of grass", SDL_SCANCODE_9, nullptr, PageContent::weight0},
    {"weight1", "The splat weight of earth", SDL_SCANCODE_0, nullptr, PageContent::weight1},
    {"weight2", "The splat weight of rock", SDL_SCANCODE_MINUS, nullptr, PageContent::weight2},
    {"weight3", "The splat weight of snow", SDL_SCANCODE_EQUALS, nullptr, PageContent::weight3},
}};

bool fills_pages(const std::string& name) {
    return std::ranges::find(all_overlays, name, &Overlay::name)->content != PageContent::ground;
}

}  // namespace

std::vector<std::string> overlay_names() {
    std::vector<std::string> names;
    std::ranges::transform(all_overlays, std::back_inserter(names), &Overlay::name);
    return names;
}

void Overlays::set(const std::vector<std::string>& names) {
    on_.clear();
    for (const std::string& name : names) {
        if (!on_.contains(name)) toggle(name);
    }
}

void Overlays::toggle(const std::string& name) {
    if (on_.erase(name) > 0) return;
    if (fills_pages(name)) std::erase_if(on_, fills_pages);  // A page holds one thing at a time.
    on_.insert(name);
}

bool Overlays::press(SDL_Scancode key, bool control) {
    shows_menu_ ^= key == SDL_SCANCODE_F1;
    const auto* overlay = std::ranges::find(all_overlays, key, &Overlay::key);
    if (overlay == all_overlays.end() || overlay->needs_control() != control) return key == SDL_SCANCODE_F1;
    toggle(overlay->name);
    return true;
}

void Overlays::apply(Game& game) const {
    game.debug = {};
    for (const std::string& name : on_) {
        const Overlay& overlay = *std::ranges::find(all_overlays, name, &Overlay::name);
        if (overlay.flag != nullptr) game.debug.*overlay.flag = true;
        if (overlay.content != PageContent::ground) game.debug.page_content = overlay.content;
    }
    game.debug.waits_for_passes = game.debug.time_passes && game.window().draws_in_software();
    game.debug.bare_land = is_on("physics");  // It reads the ground from the depth buffer.
    const bool frozen = is_on("frozen") && game.is_ready();
    game.frozen_camera = frozen ? std::optional(game.frozen_camera.value_or(game.camera())) : std::nullopt;
}

void Overlays::show(Game& game, double elapsed_s) {
    if (shows_menu_) show_panel("Overlays (F1)", {0.6F, 0.3F}, [&] { show_menu(); });
    if (is_on("frame")) show_panel("Frame", {0, 0}, [&] { show_frame_panel(game); });
    if (is_on("streaming")) show_panel("Streaming", {1, 0}, [&] { streaming_.show(game, elapsed_s); });
    if (is_on("physics")) show_panel("Physics", {0, 1}, [&] { show_physics_panel(game); });
    if (is_on("inspector")) show_panel("Inspector", {1, 1}, [&] { inspector_.show(game); });
    if (is_on("settings")) show_panel("Settings", {0.5F, 0}, [&] { show_settings_panel(game); });
    if (is_on("pages")) show_panel("Pages", {0.62F, 1}, [&] { show_pages_panel(game); });
    if (is_on("tiles")) label_tiles(game);
    if (game.frozen_camera) outline_frustum(game.camera(), *game.frozen_camera);
}

void Overlays::show_menu() {
    for (const Overlay& overlay : all_overlays) {
        bool on = is_on(overlay.name);
        const std::string key = std::string(overlay.needs_control() ? "Ctrl+" : "") + SDL_GetScancodeName(overlay.key);
        if (ImGui::Checkbox(fmt::format("{:<10}{:<8}{}", overlay.name, key, overlay.purpose).c_str(), &on))
            toggle(overlay.name);
    }
    ImGui::Separator();
    show_text("F9 records a fly-through. F10 saves a bug report.");
}

}  // namespace fellwalk
