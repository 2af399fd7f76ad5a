// The map that fills the window, on which the player sets markers. It points with the mouse, or with a cross in its
// middle for the keyboard and the gamepad.
#pragma once

#include "client/hud/map_picture.hpp"
#include "client/hud/map_symbols.hpp"
#include "client/input/menu_input.hpp"
#include "client/profile/markers.hpp"

namespace fellwalk {

class MapScreen {
public:
    void open(const Session& session);

    // Returns whether it stays open.
    bool show(Session& session, double heading_degrees, std::vector<Marker>& markers, const Press& press, bool uses_pad,
              double elapsed_s);

    bool is_typing() const { return naming_.has_value(); }

private:
    MapView view() const;
    ImVec2 cursor() const;
    void move(const Press& press, const WorldShape& shape);
    void zoom(double notches, const WorldShape& shape);
    void mark(std::vector<Marker>& markers, const Press& press, bool is_clicked);
    void name(std::vector<Marker>& markers, const Press& press);
    void draw(const Session& session, double heading_degrees, const std::vector<Marker>& markers) const;
    void draw_legend(const Session& session, bool uses_pad) const;

    MapPicture picture_;
    GroundPos centre_;
    double span_m_ = 0;  // From the top of the window to the bottom.
    bool points_with_mouse_ = false;
    std::optional<Marker> naming_;
    size_t caret_ = 0;
};

}  // namespace fellwalk
