// What the renderer is handed: plain descriptions, with no GL and no knowledge of where tiles come from.
#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include "world/tiles/view_plan.hpp"

namespace fellwalk {

struct Camera {
    WorldPos eye;
    glm::vec3 forward{0, 0, -1};  // Any length, but not straight up or down.
    float fov_y_degrees = 60;
    float near_m = 0.2F;
    int width_px = 1280, height_px = 720;

    // Pixels that one metre covers at one metre.
    double focal_px() const;

    // From world axes with their origin at the eye. There is no far plane.
    glm::mat4 eye_to_clip() const;

    // Subtracts before narrowing: 100 km from the origin, adjacent floats are 8 mm apart.
    glm::vec3 offset_of(WorldPos place) const {
        return {float(place.x_m - eye.x_m), float(place.y_m - eye.y_m), float(place.z_m - eye.z_m)};
    }
};

struct Material {
    Image colour;  // Tiles seamlessly.
    double repeat_m = 4;
    glm::vec3 mottle{0};  // How far each channel drifts over large distances, which hides the repeat.
};

// Light on the ground is (ambient + sun * cosine) ^ exponent, where ambient runs from `ambient_side` on a cliff
// to `ambient_up` on a plain.
struct Lighting {
    glm::vec3 to_sun = {-0.58F, 0.52F, 0.627F};
    glm::vec3 sun{1.72F, 1.5F, 1.16F};
    glm::vec3 ambient_up{0.2F, 0.27F, 0.42F}, ambient_side{0.11F, 0.14F, 0.22F};
    float exponent = 1 / 1.9F;  // Materials are sRGB, so linear light is brought into their space.

    bool operator==(const Lighting&) const = default;
};

struct Sky {
    glm::vec3 zenith{0.25F, 0.46F, 0.8F}, horizon{0.74F, 0.82F, 0.9F};
    glm::vec3 below{0.56F, 0.64F, 0.71F};  // The haze that fills the container under the horizon.
    float haze_m = 21'000;                 // Land this far off keeps 1/e of its colour.
    bool plain = false;                    // One colour, `horizon`, and no haze.
};

enum class Quality { low, medium, high };

struct RenderSettings {
    Detail detail;  // Its focal length is taken from each frame's camera.

    // Within this distance the tolerance for the mesh shrinks, to nothing at the eye. Triangles are large there,
    // so exactness is cheap, and a texture that slid by one pixel would show.
    double exact_m = 250;

    // Ground seen at a grazing angle needs fewer texels. Pages may shrink by up to this factor for it.
    double max_foreshortening = 4;

    double finest_texel_m = 1.0 / 128;  // The renderer sets it from its materials.
    int anisotropy = 1;
    int pages_per_frame = 8;  // More wait for the next frame, and the coarser pages show meanwhile.
    int max_pages = 1'200;    // About 100 KB each.
    bool culling = true;

    static RenderSettings of(Quality quality);
};

struct Frame {
    Camera camera;
    Lighting lighting;
    Sky sky;
    double elapsed_s = 0;  // Since the last frame.
    bool settle = false;   // Draw the final picture now, whatever it costs and whatever was drawn before.
};

struct FrameStats {
    int patches = 0, triangles = 0;
    int pages_baked = 0, pages_held = 0;
};

}  // namespace fellwalk
