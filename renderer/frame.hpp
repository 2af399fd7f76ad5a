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

// The land alone, lit as other terrain renderers light it, so that tests and benchmarks can compare pictures: the
// materials' stored colours times ambient + sun * cosine, over one colour.
struct PlainLook {
    glm::vec3 to_sun{0, 1, 0}, sun{0}, ambient{1}, background{0};

    bool operator==(const PlainLook&) const = default;
};

// A player, as others see them.
struct Figure {
    WorldPos feet;
    float heading_degrees = 0;
    float stride_turns = 0;  // Rises by 1 with each pair of steps.
    float pace = 0;          // From 0 standing to 1 running.
    bool is_prone = false;   // Swimming or flying.
    uint32_t outfit = 0;     // Chooses the colours.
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
    double fade_s = 0.4;               // How long finer detail takes to appear.
    double object_distance_m = 1'400;  // Further off, forests are only painted on the ground.
    double sprite_px = 190;            // An object that looks smaller than this is a flat picture.
    double grass_m = 20;
    bool sheen = false;  // Smooth materials catch the sun.

    int samples = 1;  // For anti-aliasing.
    double render_scale = 1;

    bool culling = true, skirts = true;

    // A software renderer pays several times over for anti-aliasing and anisotropic filtering, and gets neither.
    static RenderSettings of(Quality quality, bool in_software = false);
};

// What pages hold in place of the lit ground, for a developer to look at.
enum class PageContent { ground, normals, slope, weight0, weight1, weight2, weight3 };

// All of it costs nothing while it is off.
struct DebugView {
    PageContent page_content = PageContent::ground;
    bool wireframe = false, levels = false, tile_borders = false, page_borders = false, contours = false;
    bool overdraw = false;
    bool bare_land = false;  // No objects, grass or anti-aliasing, so that the depth buffer holds the land alone.
    bool time_passes = false;
    bool waits_for_passes = false;  // A software renderer's own timers mean nothing, so time it by waiting for it.

    bool marks_land() const { return levels || tile_borders || page_borders || contours || overdraw; }
};

struct Frame {
    Camera camera;
    double hour = 15.5;
    double animation_s = 0;  // Moves clouds, water and grass.
    double haze_m = 21'000;  // Land this far off keeps about 1/e of its colour.
    std::optional<PlainLook> plain;
    std::vector<Figure> figures;
    DebugView debug;
    std::optional<Camera> frozen_camera;  // Choose and cull for this camera in place of the real one.
    double elapsed_s = 0;                 // Since the last frame.
    bool settle = false;  // Draw the final picture now, whatever it costs and whatever was drawn before.
};

enum class Pass { select, pages, objects, terrain, sprites, sky, water };
constexpr std::array<const char*, 7> pass_names{"select", "pages", "objects", "terrain", "sprites", "sky", "water"};

struct PassTime {
    double cpu_ms = 0, gpu_ms = 0;
};
using PassTimes = std::array<PassTime, pass_names.size()>;

struct TerrainStats {
    int triangles = 0;
    int64_t height_bytes_uploaded = 0;
    int water_triangles = 0;  // Of those, the ones that are drawn again for ripples and reflections.
};

// Of what stands on the land.
struct ObjectStats {
    int objects = 0, triangles = 0, draw_calls = 0;
};

struct FrameStats {
    int patches = 0;
    TerrainStats terrain;
    ObjectStats objects;
    int pages_baked = 0, pages_held = 0, draw_calls = 0;
    PassTimes passes{};  // With DebugView::time_passes.
};

}  // namespace fellwalk
