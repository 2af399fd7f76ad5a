// What the compass and both maps share: where the ground lies on the screen, and the signs for what stands on it.
#pragma once

#include "client/menus/theme.hpp"
#include "world/coordinates.hpp"

namespace fellwalk {

// North is up.
struct MapView {
    GroundPos centre;
    ImVec2 middle;  // Where the centre is on the screen.
    double unit_m;  // The ground under one of the window's units.

    ImVec2 point_of(GroundPos place) const {
        return middle + ImVec2(float((place.x_m - centre.x_m) / unit_m), float((place.z_m - centre.z_m) / unit_m));
    }

    GroundPos place_at(ImVec2 point) const {
        return {centre.x_m + (point.x - middle.x) * unit_m, centre.z_m + (point.y - middle.y) * unit_m};
    }
};

inline float length_of(ImVec2 offset) {
    return std::hypot(offset.x, offset.y);
}

void draw_player_sign(ImDrawList& list, ImVec2 point, double heading_degrees);
void draw_other_sign(ImDrawList& list, ImVec2 point);
void draw_marker_sign(ImDrawList& list, ImVec2 point, float scale = 1);

}  // namespace fellwalk
