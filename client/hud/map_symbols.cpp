#include "client/hud/map_symbols.hpp"

#include <numbers>

namespace fellwalk {

void draw_player_sign(ImDrawList& list, ImVec2 point, double heading_degrees) {
    const auto heading = float(heading_degrees * std::numbers::pi / 180);
    const ImVec2 ahead = ImVec2(std::sin(heading), -std::cos(heading)) * em(), right(-ahead.y, ahead.x);
    const ImVec2 tip = point + ahead * 0.5F, notch = point - ahead * 0.17F, tail = point - ahead * 0.38F;
    // It is not convex, but ImGui fills it as a fan from its first corner.
    list.AddQuadFilled(tip, tail + right * 0.36F, notch, tail - right * 0.36F, colours::text);
    list.AddQuad(tip, tail + right * 0.36F, notch, tail - right * 0.36F, colours::ink, 0.07F * em());
}

void draw_other_sign(ImDrawList& list, ImVec2 point) {
    constexpr int sides = 12;
    list.AddCircleFilled(point, 0.24F * em(), colours::ink, sides);
    list.AddCircleFilled(point, 0.17F * em(), colours::others, sides);
}

void draw_marker_sign(ImDrawList& list, ImVec2 point, float scale) {
    list.AddNgonFilled(point, 0.38F * scale * em(), colours::ink, 4);
    list.AddNgonFilled(point, 0.28F * scale * em(), colours::accent, 4);
}

}  // namespace fellwalk
