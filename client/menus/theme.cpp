#include "client/menus/theme.hpp"

#include <fmt/core.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cfloat>
#include <cmath>
#include <utility>

namespace fellwalk {
namespace {

constexpr float rows_per_window = 34, least_readable = 14, least_size = 8, greatest_size_px = 96;
constexpr float least_columns = 38, least_rows = 22;  // What the menu needs.
constexpr std::array<float, 4> type_sizes{0.82F, 1, 1.45F, 2.3F};

// Latin, Greek, Cyrillic and punctuation. Any other character shows as a question mark.
constexpr std::array<ImWchar, 11> letters{0x20, 0x24f, 0x370, 0x4ff, 0x1e00, 0x1eff, 0x2010, 0x2027, 0x20ac, 0x20ac, 0};
constexpr std::array<ImWchar, 5> own_letters{0x20, 0x7e, 0x2026, 0x2026, 0};

// ImGui's own font is first.
ImFont& font_of(Type type) {
    return *ImGui::GetIO().Fonts->Fonts[1 + int(type)];
}

float height_of(Type type) {
    return font_of(type).FontSize * font_of(type).Scale;
}

void add_font(const std::filesystem::path& folder, Type type, float size_px, float density) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = size_px;
    config.OversampleH = 2;
    const bool is_large = type >= Type::heading;  // It shows only our own words.
    for (const char* name : {is_large ? "bold" : "regular", "fallback"}) {
        if (std::error_code ignored; !std::filesystem::is_regular_file(folder / name, ignored)) continue;
        atlas.AddFontFromFileTTF((folder / name).string().c_str(), size_px, &config,
                                 is_large ? own_letters.data() : letters.data());
        config.MergeMode = true;
    }
    if (!config.MergeMode) atlas.AddFontDefault(&config);
    atlas.Fonts.back()->Scale = 1 / density;
}

ImGuiStyle themed(ImGuiStyle style) {
    style.WindowPadding = {std::round(0.9F * em()), std::round(0.7F * em())};  // Or else scroll bars appear.
    style.WindowRounding = 0.4F * em();
    style.FrameRounding = style.GrabRounding = 0.2F * em();
    style.ItemSpacing = {0.4F * em(), 0.25F * em()};
    style.ScrollbarSize = 0.55F * em();
    const auto paint = [&](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
    };
    paint(colours::text, {ImGuiCol_Text});
    paint(colours::card, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    paint(colours::ink, {ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed});
    paint(colours::highlight, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header});
    paint(colours::groove,
          {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive,
           ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrab});
    paint(colours::accent, {ImGuiCol_CheckMark});
    paint(faded(colours::accent, 0.45F), {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});  // The value shows over it.
    paint(0, {ImGuiCol_ScrollbarBg});
    return style;
}

ImVec2 corner_of(ImVec2 place, ImVec2 size, ImVec2 anchor) {
    return {std::round(place.x - anchor.x * size.x), std::round(place.y - anchor.y * size.y)};
}

float width_of(const KeyHint& hint) {
    return size_of(hint.key, Type::small).x + size_of(hint.does, Type::small).x + 1.9F * em();
}

void draw_key_hint(ImDrawList& list, ImVec2 left, const KeyHint& hint) {
    const float cap = size_of(hint.key, Type::small).x + 0.6F * em();
    list.AddRectFilled(left - ImVec2(0, 0.52F * em()), left + ImVec2(cap, 0.52F * em()), colours::text, 0.2F * em());
    draw_text(list, left + ImVec2(cap / 2, 0), hint.key, {Type::small, colours::ink, {0.5F, 0.5F}});
    draw_text(list, left + ImVec2(cap + 0.35F * em(), 0), hint.does, {Type::small, colours::text, {0, 0.5F}});
}

}  // namespace

void Theme::fit(const std::filesystem::path& font_folder, ImVec2 window, float density, float scale) {
    const float wanted = scale * std::max(window.y / rows_per_window, least_readable);
    const float size = std::max(least_size, std::min({wanted, window.x / least_columns, window.y / least_rows}));
    const float size_px = std::min(std::round(size * density), greatest_size_px);
    if (size_px == size_px_ && std::abs(density - density_) < 0.01F) return;
    size_px_ = size_px;
    density_ = density;
    // Only the texture is replaced: if its buffers were too, the backend would remember their old sizes.
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui::GetIO().Fonts->Clear();
    ImGui::GetIO().Fonts->AddFontDefault();
    for (size_t type = 0; type < type_sizes.size(); ++type)
        add_font(font_folder, Type(type), std::round(size_px * type_sizes[type]), density);
    ImGui_ImplOpenGL3_CreateFontsTexture();
}

void Theme::dress(const std::function<void()>& build, Type type) {
    const ImGuiStyle plain = std::exchange(ImGui::GetStyle(), themed(ImGui::GetStyle()));
    ImGui::PushFont(&font_of(type));
    build();
    ImGui::PopFont();
    ImGui::GetStyle() = plain;
}

float em() {
    return height_of(Type::body);
}

ImVec2 size_of(std::string_view text, Type type, float wrap_width) {
    if (text.empty()) return {0, height_of(type)};
    return font_of(type).CalcTextSizeA(height_of(type), FLT_MAX, wrap_width, text.data(), text.data() + text.size());
}

void draw_text(ImDrawList& list, ImVec2 place, std::string_view text, const Lettering& lettering) {
    if (text.empty()) return;
    const ImVec2 corner = corner_of(place, size_of(text, lettering.type, lettering.wrap_width), lettering.anchor);
    list.AddText(&font_of(lettering.type), height_of(lettering.type), corner, lettering.colour, text.data(),
                 text.data() + text.size(), lettering.wrap_width);
}

float draw_caption(ImDrawList& list, ImVec2 place, std::string_view text, const Lettering& lettering) {
    const ImVec2 padding = ImVec2(0.45F, 0.18F) * height_of(lettering.type);
    const ImVec2 size = size_of(text, lettering.type, lettering.wrap_width) + padding * 2;
    const ImVec2 corner = corner_of(place, size, lettering.anchor);
    const float opacity = ImGui::ColorConvertU32ToFloat4(lettering.colour).w;
    list.AddRectFilled(corner, corner + size, faded(colours::shade, opacity), 0.25F * em());
    draw_text(list, corner + padding, text, {lettering.type, lettering.colour, {0, 0}, lettering.wrap_width});
    return size.y;
}

void draw_progress(ImDrawList& list, ImVec2 from, float width, double share) {
    const float height = std::max(2.0F, std::round(0.2F * em()));
    list.AddRectFilled(from, from + ImVec2(width, height), colours::groove, height / 2);
    if (share > 0)
        list.AddRectFilled(from, from + ImVec2(width * float(std::min(share, 1.0)), height), colours::accent,
                           height / 2);
}

void draw_key_hints(ImDrawList& list, const std::vector<KeyHint>& hints) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    std::vector<std::pair<size_t, float>> lines{{0, 0}};  // How many hints each has, and its width.
    for (const KeyHint& hint : hints) {
        if (lines.back().second + width_of(hint) > window.x - 2 * em()) lines.emplace_back();
        ++lines.back().first;
        lines.back().second += width_of(hint);
    }
    const float line_height = std::round(1.7F * em());
    float middle = window.y - line_height * float(lines.size());
    auto next = hints.begin();
    for (const auto& [count, width] : lines) {
        ImVec2 left(std::round((window.x - width) / 2), middle);
        list.AddRectFilled(left - ImVec2(0, line_height / 2), left + ImVec2(width, line_height / 2), colours::shade,
                           0.35F * em());
        left.x += 0.45F * em();
        for (size_t drawn = 0; drawn < count; ++drawn, left.x += width_of(*next++)) draw_key_hint(list, left, *next);
        middle += line_height;
    }
}

ImU32 faded(ImU32 colour, float opacity) {
    ImVec4 parts = ImGui::ColorConvertU32ToFloat4(colour);
    parts.w *= std::clamp(opacity, 0.0F, 1.0F);
    return ImGui::ColorConvertFloat4ToU32(parts);
}

std::string capitalised(std::string text) {
    if (!text.empty()) text[0] = char(std::toupper(uint8_t(text[0])));
    return text;
}

std::string as_sentence(std::string message) {
    // A file's name keeps its case.
    const size_t first_stop = message.find_first_of(" ./:");
    if (first_stop != std::string::npos && message[first_stop] == ' ') message = capitalised(message);
    return message.ends_with('.') || message.ends_with('?') ? message : message + '.';
}

std::string distance_text(double distance_m) {
    return distance_m < 999.5 ? fmt::format("{:.0f} m", distance_m) : fmt::format("{:.1f} km", distance_m / 1e3);
}

}  // namespace fellwalk
