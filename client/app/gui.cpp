#include "client/app/gui.hpp"

#include <SDL.h>
#include <glad/gl.h>
#include <imgui_impl_opengl3.h>

#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

namespace fellwalk {
namespace {

constexpr float margin = 12;

}  // namespace

std::optional<ImVec2> on_screen(const Camera& camera, WorldPos place) {
    const std::optional<glm::vec2> pixel = camera.pixel_of(place);
    const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
    return pixel ? std::optional(ImVec2(pixel->x / scale.x, pixel->y / scale.y)) : std::nullopt;
}

Result<std::shared_ptr<Display>> Display::open(const WindowOptions& options) {
    return Window::open(options).map(
        [](std::unique_ptr<Window> opened) { return std::make_shared<Display>(std::move(opened)); });
}

Gui::Gui(const Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NoMouseCursorChange;
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 6;
    style.FrameRounding = 3;
    style.WindowBorderSize = 0;
    style.Colors[ImGuiCol_WindowBg] = {0.07F, 0.09F, 0.11F, 0.8F};
    ImGui_ImplSDL2_InitForOpenGL(window.handle(), window.context());
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

void Gui::handle(const SDL_Event& event) {
    ImGui_ImplSDL2_ProcessEvent(&event);
}

void Gui::set_mouse_enabled(bool enabled) {
    ImGuiConfigFlags& flags = ImGui::GetIO().ConfigFlags;
    flags = enabled ? flags & ~ImGuiConfigFlags_NoMouse : flags | ImGuiConfigFlags_NoMouse;
}

void Gui::lay_out(const std::function<void()>& build) const {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    // The backend takes a minimised window to have no size.
    const Size size = window_.drawable_size();
    if (ImGui::GetIO().DisplaySize.x <= 0) ImGui::GetIO().DisplaySize = {float(size.width), float(size.height)};
    // The backend works the pointer out from the window's place on the desktop, which some desktops do not tell.
    if (int x = 0, y = 0; SDL_GetMouseFocus() == window_.handle()) {
        SDL_GetMouseState(&x, &y);
        ImGui::GetIO().MousePos = {float(x), float(y)};
    }
    ImGui::NewFrame();
    build();
    ImGui::Render();
}

void Gui::draw(const std::function<void()>& build) const {
    lay_out(build);
    if (ImGui::GetDrawData()->TotalVtxCount == 0) return;
    glBindSampler(0, 0);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void show_panel(const char* title, ImVec2 anchor, const std::function<void()>& build, ImGuiWindowFlags flags) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const ImVec2 place(margin + anchor.x * (screen.x - 2 * margin), margin + anchor.y * (screen.y - 2 * margin));
    ImGui::SetNextWindowPos(place, (flags & ImGuiWindowFlags_NoMove) != 0 ? ImGuiCond_Always : ImGuiCond_FirstUseEver,
                            anchor);
    if (ImGui::Begin(title, nullptr, flags | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing))
        build();
    ImGui::End();
}

void draw_world_line(const Camera& camera, WorldPos from, WorldPos to, ImU32 colour, float thickness) {
    const std::optional<ImVec2> start = on_screen(camera, from), end = on_screen(camera, to);
    if (start && end) ImGui::GetBackgroundDrawList()->AddLine(*start, *end, colour, thickness);
}

void draw_world_label(const Camera& camera, WorldPos place, ImU32 colour, const std::string& text) {
    const std::optional<ImVec2> centre = on_screen(camera, place);
    if (!centre) return;
    const ImVec2 size = ImGui::CalcTextSize(text.c_str()), corner(centre->x - size.x / 2, centre->y - size.y / 2);
    ImGui::GetBackgroundDrawList()->AddRectFilled({corner.x - 2, corner.y}, {corner.x + size.x + 2, corner.y + size.y},
                                                  IM_COL32(0, 0, 0, 140));
    ImGui::GetBackgroundDrawList()->AddText(corner, colour, text.c_str());
}

std::optional<WorldPos> pointed_ground(const Camera& camera, const TilePyramid& tiles) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool has_pointer = (io.ConfigFlags & ImGuiConfigFlags_NoMouse) == 0 && ImGui::IsMousePosValid();
    const Ray ray = camera.ray_through(has_pointer ? glm::vec2(io.MousePos.x * io.DisplayFramebufferScale.x,
                                                               io.MousePos.y * io.DisplayFramebufferScale.y)
                                                   : glm::vec2(camera.width_px, camera.height_px) / 2.0F);
    const std::optional<double> distance_m = cast_ray(tiles, ray, max_view_distance_m);
    return distance_m ? std::optional(ray.at(*distance_m)) : std::nullopt;
}

}  // namespace fellwalk
