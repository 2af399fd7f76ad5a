// The look of everything that a player reads: fonts, colours and sizes. The developer's overlays keep ImGui's own.
#pragma once

#include <imgui.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace fellwalk {

namespace colours {
constexpr ImU32 text = IM_COL32(240, 238, 230, 255), muted = IM_COL32(150, 164, 168, 255);
constexpr ImU32 accent = IM_COL32(244, 188, 96, 255), warning = IM_COL32(255, 138, 118, 255);
constexpr ImU32 others = IM_COL32(126, 214, 255, 255);
constexpr ImU32 ink = IM_COL32(14, 20, 24, 255), panel = IM_COL32(14, 20, 24, 240), card = IM_COL32(23, 32, 37, 246);
constexpr ImU32 highlight = IM_COL32(46, 61, 68, 255), groove = IM_COL32(72, 90, 98, 255);
constexpr ImU32 shade = IM_COL32(10, 15, 19, 150);  // Behind text that stands over the land.
}  // namespace colours

enum class Type { small, body, heading, title };

class Theme {
public:
    // Between frames. Sizes follow the window's height, and never grow past what leaves room for the menu. `density`
    // is the pixels in each of the window's units.
    void fit(const std::filesystem::path& font_folder, ImVec2 window, float density, float scale);

    // Inside a frame. What follows below may be called only within `build`.
    static void dress(const std::function<void()>& build, Type type = Type::body);

private:
    float size_px_ = 0, density_ = 0;
};

// The height of body text, in which everything else is measured.
float em();

ImVec2 size_of(std::string_view text, Type type = Type::body, float wrap_width = 0);

struct Lettering {
    Type type = Type::body;
    ImU32 colour = colours::text;
    ImVec2 anchor{0, 0};  // The point of the text that stands at the place, as shares of its size.
    float wrap_width = 0;
};

// Text is only ever drawn: nothing in it is read as a format or a label.
void draw_text(ImDrawList& list, ImVec2 place, std::string_view text, const Lettering& lettering = {});

// The same on a dark patch, for over the land. Returns the height of the patch.
float draw_caption(ImDrawList& list, ImVec2 place, std::string_view text, const Lettering& lettering = {});

void draw_progress(ImDrawList& list, ImVec2 from, float width, double share);

struct KeyHint {
    std::string key, does;
};

// Keys and what they do, in as many centred lines as they need, at the foot of the window.
void draw_key_hints(ImDrawList& list, const std::vector<KeyHint>& hints);

ImU32 faded(ImU32 colour, float opacity);

std::string capitalised(std::string text);

// Errors are written to follow a program's name. This gives one a capital and a full stop.
std::string as_sentence(std::string message);

// "850 m" or "12.4 km".
std::string distance_text(double distance_m);

inline ImVec2 operator+(ImVec2 a, ImVec2 b) {
    return {a.x + b.x, a.y + b.y};
}
inline ImVec2 operator-(ImVec2 a, ImVec2 b) {
    return {a.x - b.x, a.y - b.y};
}
inline ImVec2 operator*(ImVec2 a, float factor) {
    return {a.x * factor, a.y * factor};
}

}  // namespace fellwalk
