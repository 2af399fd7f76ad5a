// What the renderer is handed: plain descriptions, with no GL and no knowledge of where tiles come from.
#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include "world/tiles/ray_cast.hpp"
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

    // The line of sight through a point of the picture, in pixels from its top left corner.
    Ray ray_through(glm::vec2 pixel) const;

    // How far along that line a value of the depth buffer lies. Infinite where nothing was drawn.
    double distance_at(glm::vec2 pixel, float depth) const;

    // Where a point shows. Nothing if it is behind the camera.
    std::optional<glm::vec2> pixel_of(WorldPos place) const;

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

// Light on the ground is ambient + sun * cosine, where ambient runs from `ambient_side` on a cliff
// to `ambient_up` on a plain.
struct Lighting {
    glm::vec3 to_sun = {-0.58F, 0.52F, 0.627F};
    glm::vec3 sun{1.36F, 1.2F, 1.0F};
    glm::vec3 ambient_up{0.22F, 0.27F, 0.38F}, ambient_side{0.15F, 0.18F, 0.25F};
    float curve = 0.85F;  // Materials are sRGB, so light is bent toward its square root by this much.

    bool operator==(const Lighting&) const = default;
};

struct Sky {
    glm::vec3 zenith{0.25F, 0.46F, 0.8F}, horizon{0.74F, 0.82F, 0.9F};
    glm::vec3 below{0.56F, 0.64F, 0.71F};  // The haze that fills the container under the horizon.
    float haze_m = 21'000;                 // Land this far off keeps 1/e of its colour.
    bool plain = false;                    // One colour, `horizon`, and no haze.
};

enum class Quality { low, medium, high };

constexpr int64_t bytes_per_page = 104'000;  // With its mip-maps and its mesh, at most.

struct RenderSettings {
    Detail detail;  // Its focal length is taken from each frame's camera.

    double error_px = 1.85;  // How far a mesh may stray from the samples that it is made of.

    // Within this distance the tolerance for the mesh shrinks, to nothing at the eye. Triangles are large there,
    // so exactness is cheap, and a texture that slid by one pixel would show.
    double exact_m = 300;

    // Ground seen at a grazing angle needs fewer texels. Pages may shrink by up to this factor for it.
    double max_foreshortening = 4;

    int anisotropy = 1;
    int pages_per_frame = 8;  // More wait for the next frame, and the coarser pages show meanwhile.
    int max_pages = 1'200;
    double fade_s = 0.4;  // How long finer detail takes to appear.
    bool culling = true, skirts = true;

    static RenderSettings of(Quality quality);
};

// What pages hold in place of the lit ground, for a developer to look at.
enum class PageContent { ground, normals, slope, weight0, weight1, weight2, weight3 };

// All of it costs nothing while it is off.
struct DebugView {
    PageContent page_content = PageContent::ground;
    bool wireframe = false, levels = false, tile_borders = false, page_borders = false, contours = false;
    bool overdraw = false;
    bool time_passes = false;
    bool waits_for_passes = false;  // A software renderer's own timers mean nothing, so time it by waiting for it.

    bool marks_land() const { return levels || tile_borders || page_borders || contours || overdraw; }
};

struct Frame {
    Camera camera;
    Lighting lighting;
    Sky sky;
    DebugView debug;
    std::optional<Camera> frozen_camera;  // Choose and cull for this camera in place of the real one.
    double elapsed_s = 0;                 // Since the last frame.
    bool settle = false;  // Draw the final picture now, whatever it costs and whatever was drawn before.
};

enum class Pass { select, pages, terrain, sky };
constexpr std::array<const char*, 4> pass_names{"select", "pages", "terrain", "sky"};

struct PassTime {
    double cpu_ms = 0, gpu_ms = 0;
};
using PassTimes = std::array<PassTime, pass_names.size()>;

struct TerrainStats {
    int triangles = 0;
    int64_t height_bytes_uploaded = 0;
};

struct FrameStats {
    int patches = 0;
    TerrainStats terrain;
    int pages_baked = 0, pages_held = 0, draw_calls = 0;
    PassTimes passes{};  // With DebugView::time_passes.
};

}  // namespace fellwalk
