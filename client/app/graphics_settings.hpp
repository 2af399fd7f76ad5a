// Everything about the picture that can change while playing. Overlays, scripts and bug reports all go by the one
// list of names here.
#pragma once

#include <variant>

#include "renderer/frame.hpp"

namespace fellwalk {

constexpr std::array<const char*, 3> quality_names{"low", "medium", "high"};

struct GraphicsSettings {
    RenderSettings render;
    int max_tiles = 768;
    double fov_degrees = 60;
    double hour = -1;  // Below 0, it follows the server's.
    double haze_m = Frame{}.haze_m;

    static GraphicsSettings of(Quality quality, bool in_software = false);
};

struct Setting {
    const char* name;
    std::variant<double*, int*, bool*> target;
    double least, greatest;

    double value() const;
    void set(double value) const;
};

// They point into `settings`.
std::vector<Setting> list_settings(GraphicsSettings& settings);

// Headings are clockwise from north.
glm::vec3 direction_of(double heading_degrees, double pitch_degrees);

}  // namespace fellwalk
