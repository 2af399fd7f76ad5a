#include "client/hud/bearings.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "client/app/gui.hpp"
#include "client/hud/map_symbols.hpp"
#include "world/base/maths.hpp"

namespace fellwalk {
namespace {

constexpr double compass_reach_degrees = 70, aimed_degrees = 6;
constexpr int tick_degrees = 15;
constexpr float compass_reach_ems = 9.5F, minimap_radius_ems = 3.7F, margin_ems = 0.8F;

constexpr double minimap_reach_m = 320, minimap_reach_cells = 48;
constexpr int minimap_px = 256;
constexpr double minimap_spare = 0.25;  // Of its reach: the picture is drawn again after about this far.

constexpr size_t max_name_tags = 24, max_minimap_players = 64;
constexpr double name_tag_reach_m = 250, name_tag_height_m = 2.05;

double bearing_degrees(GroundPos from, GroundPos to) {
    return glm::degrees(std::atan2(to.x_m - from.x_m, from.z_m - to.z_m));
}

// Nearest first.
std::vector<const OtherPlayer*> nearest_others(const Session& session, double reach_m, size_t most) {
    const GroundPos player = session.player().eye().ground();
    const auto distance_to = [&](const OtherPlayer* other) { return distance_m(other->feet.ground(), player); };
    std::vector<const OtherPlayer*> near;
    for (const OtherPlayer& other : session.others()) {
        if (distance_to(&other) < reach_m) near.push_back(&other);
    }
    std::ranges::sort(near, {}, distance_to);
    near.resize(std::min(near.size(), most));
    return near;
}

}  // namespace

void show_compass(GroundPos player, double heading_degrees, std::span<const Marker> markers) {
    constexpr std::array points{"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const ImVec2 half(compass_reach_ems * em(), 0.62F * em());
    const ImVec2 middle(std::round(ImGui::GetIO().DisplaySize.x / 2), margin_ems * em() + half.y);
    const auto off_course = [&](double degrees) { return std::remainder(degrees - heading_degrees, 360); };
    const auto point_of = [&](double off) {
        return middle + ImVec2(float(off / compass_reach_degrees) * (half.x - 0.6F * em()), 0);
    };
    list.AddRectFilled(middle - half, middle + half, colours::shade, half.y);
    for (int degrees = 0; degrees < 360; degrees += tick_degrees) {
        const double off = off_course(degrees);
        const auto opacity = float(ramp(compass_reach_degrees, 0.8 * compass_reach_degrees, std::abs(off)));
        if (opacity == 0) continue;
        const ImVec2 point = point_of(off), tick(0.5F, 0.16F * em());
        if (degrees % 45 != 0) {
            list.AddRectFilled(point - tick, point + tick, faded(colours::text, 0.6F * opacity));
            continue;
        }
        draw_text(list, point, points[degrees / 45],
                  {degrees % 90 == 0 ? Type::body : Type::small,
                   faded(degrees == 0 ? colours::accent : colours::text, opacity),
                   {0.5F, 0.5F}});
    }
    const ImVec2 top = middle - ImVec2(0, half.y);
    list.AddTriangleFilled(top + ImVec2(-0.22F, -0.2F) * em(), top + ImVec2(0.22F, -0.2F) * em(),
                           top + ImVec2(0, 0.12F * em()), colours::text);

    const Marker* aimed = nullptr;
    double aimed_off = aimed_degrees;
    for (const Marker& marker : markers) {
        const double off = off_course(bearing_degrees(player, marker.place));
        if (std::abs(off) < compass_reach_degrees) draw_marker_sign(list, point_of(off) + ImVec2(0, half.y), 0.85F);
        if (std::abs(off) < std::abs(aimed_off)) std::tie(aimed, aimed_off) = std::pair(&marker, off);
    }
    if (aimed == nullptr) return;
    draw_caption(list, point_of(aimed_off) + ImVec2(0, 1.05F * em()),
                 fmt::format("{}  {}", aimed->name, distance_text(distance_m(player, aimed->place))),
                 {Type::small, colours::text, {0.5F, 0}});
}

void show_name_tags(const Session& session, const Camera& camera) {
    std::vector<const OtherPlayer*> near = nearest_others(session, name_tag_reach_m, max_name_tags);
    std::ranges::reverse(near);  // So that the nearest is on top.
    for (const OtherPlayer* other : near) {
        const WorldPos place{other->feet.x_m, other->feet.y_m + name_tag_height_m, other->feet.z_m};
        const std::optional<ImVec2> point = on_screen(camera, place);
        if (!point || other->name.empty()) continue;
        const glm::dvec3 offset = camera.offset_of(place), toward = glm::normalize(offset);
        if (cast_ray(session.tiles(), {camera.eye, {toward.x, toward.y, toward.z}}, glm::length(offset))) continue;
        const auto opacity = float(ramp(name_tag_reach_m, 0.8 * name_tag_reach_m, glm::length(offset)));
        draw_caption(*ImGui::GetBackgroundDrawList(), *point, other->name,
                     {Type::small, faded(colours::text, opacity), {0.5F, 1}});
    }
}

void Minimap::show(const Session& session, double heading_degrees, std::span<const Marker> markers, double elapsed_s) {
    const WorldPos feet = session.player().state().feet;
    const GroundPos player = session.player().eye().ground();
    const double reach_m = std::max(minimap_reach_m, minimap_reach_cells * session.tiles().shape().spacing_m);
    // The picture moves by whole pixels, so that nothing shifts when a new one comes.
    const double drawn_m = reach_m * (1 + minimap_spare), pixel_m = 2 * drawn_m / minimap_px;
    const double stride_m = pixel_m * std::round(minimap_spare * reach_m / pixel_m);
    const GroundPos centre{stride_m * std::round(player.x_m / stride_m), stride_m * std::round(player.z_m / stride_m)};
    picture_.follow(session, Area::around(centre, drawn_m), pixel_m, elapsed_s);
    if (!picture_.texture()) return;

    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const float radius = std::round(minimap_radius_ems * em()), inset = radius + std::round(margin_ems * em());
    const MapView view{player, {ImGui::GetIO().DisplaySize.x - inset, inset}, reach_m / radius};
    const Area& area = picture_.area();
    const auto share_at = [&](double offset_m) {
        return ImVec2(float(player.x_m + offset_m - area.west_m), float(player.z_m + offset_m - area.north_m)) *
               float(0.5 / drawn_m);
    };
    list.AddImageRounded(texture_id(*picture_.texture()), view.middle - ImVec2(radius, radius),
                         view.middle + ImVec2(radius, radius), share_at(-reach_m), share_at(reach_m), IM_COL32_WHITE,
                         radius);
    list.AddCircle(view.middle, radius, colours::ink, 0, 0.2F * em());
    const ImVec2 north = view.middle - ImVec2(0, radius);
    list.AddCircleFilled(north, 0.5F * em(), colours::ink);
    draw_text(list, north, "N", {Type::small, colours::accent, {0.5F, 0.5F}});
    for (const Marker& marker : markers) {
        if (distance_m(marker.place, player) < reach_m) draw_marker_sign(list, view.point_of(marker.place));
    }
    for (const OtherPlayer* other : nearest_others(session, reach_m, max_minimap_players))
        draw_other_sign(list, view.point_of(other->feet.ground()));
    draw_player_sign(list, view.middle, heading_degrees);
    draw_caption(list, view.middle + ImVec2(0, radius + 0.3F * em()), fmt::format("{} m", std::lround(feet.y_m)),
                 {Type::small, colours::text, {0.5F, 0}});
}

}  // namespace fellwalk
