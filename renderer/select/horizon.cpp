#include "renderer/select/horizon.hpp"

#include <limits>

#include "world/tiles/skyline.hpp"

namespace fellwalk {

Horizon::Horizon(WorldPos eye) : eye_(eye) {
    tangents_.fill(-std::numeric_limits<float>::infinity());
}

std::optional<Horizon::Span> Horizon::span_of(const Area& area) const {
    const auto west = float(area.west_m - eye_.x_m), east = float(area.east_m - eye_.x_m);
    const auto north = float(area.north_m - eye_.z_m), south = float(area.south_m - eye_.z_m);
    const float near_x = std::clamp(0.0F, west, east), near_z = std::clamp(0.0F, north, south);
    if (near_x == 0 && near_z == 0) return std::nullopt;
    const float far_x = std::max(-west, east), far_z = std::max(-north, south);

    // The two corners on the area's outline, by which side of the eye it lies.
    const bool is_south = north > 0, is_north = south<0, is_east = west> 0, is_west = east < 0;
    const float first = pseudo_bearing(is_south || (!is_north && is_west) ? east : west,
                                       is_east || (!is_west && is_south) ? north : south);
    const float last = pseudo_bearing(is_north || (!is_south && is_west) ? east : west,
                                      is_west || (!is_east && is_south) ? north : south);
    return Span{first * bearing_count, (last < first ? last + 1 : last) * bearing_count,
                std::sqrt(near_x * near_x + near_z * near_z), std::sqrt(far_x * far_x + far_z * far_z)};
}

bool Horizon::hides(const Box& box) const {
    const std::optional<Span> span = span_of(box.area);
    if (!span) return false;
    const auto rise_m = float(box.high_m - eye_.y_m);
    const float steepest = rise_m / (rise_m > 0 ? span->near_m : span->far_m);
    for (auto slot = unsigned(span->first); slot <= unsigned(span->last); ++slot) {
        if (tangents_[slot % bearing_count] <= steepest) return false;
    }
    return true;
}

void Horizon::raise(const Area& area, double height_m) {
    const std::optional<Span> span = span_of(area);
    if (!span) return;
    const auto rise_m = float(height_m - eye_.y_m);
    const float gentlest = rise_m / (rise_m > 0 ? span->far_m : span->near_m);
    for (auto slot = unsigned(span->first) + 1; slot < unsigned(span->last); ++slot) {
        float& tangent = tangents_[slot % bearing_count];
        tangent = std::max(tangent, gentlest);
    }
}

}  // namespace fellwalk
