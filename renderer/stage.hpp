// Everything that one frame is drawn from, as each of its steps is handed it.
#pragma once

#include "renderer/frame.hpp"
#include "renderer/prepare/daylight.hpp"
#include "renderer/scenery.hpp"

namespace fellwalk {

struct Stage {
    const TilePyramid& tiles;
    const Scenery& scenery;
    const Frame& frame;
    const RenderSettings& settings;

    Daylight daylight = Daylight::at(frame.hour);
    // How far the eye is below the surface of any water.
    double dive_m =
        tiles.water_m_at(frame.camera.eye.ground(), scenery.outdoors()).value_or(-max_height_m) - frame.camera.eye.y_m;

    // The camera that detail is chosen and culled for.
    const Camera& chooser() const { return frame.frozen_camera ? *frame.frozen_camera : frame.camera; }
    bool is_underwater() const { return dive_m > 0 && !frame.plain; }
    // The land is shown as a player sees it, with its air, water and objects.
    bool is_dressed() const {
        return !frame.plain && !frame.debug.overdraw && frame.debug.page_content == PageContent::ground;
    }
};

// Nothing shows through more water than this.
constexpr double underwater_view_m = 60;

}  // namespace fellwalk
