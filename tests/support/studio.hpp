// The real renderer, drawing offscreen. A driver error fails the test.
#pragma once

#include "client/app/window.hpp"
#include "client/script/detectors.hpp"
#include "renderer/renderer.hpp"

namespace fellwalk {

constexpr Size studio_size{480, 270};
constexpr Rgba magenta{255, 0, 255, 255};

// Red, green, blue and white, so that a pixel's colour tells its weights.
std::vector<Image> flat_materials();

Camera camera_at(WorldPos eye, double heading_degrees, double pitch_degrees);

class Studio {
public:
    explicit Studio(Scenery scenery);
    explicit Studio(std::vector<Image> materials = flat_materials())
        : Studio(Scenery::of_pictures(std::move(materials), 4)) {}
    Studio(const Studio&) = delete;
    Studio& operator=(const Studio&) = delete;
    ~Studio();

    Capture draw(const TilePyramid& tiles, const Camera& camera);

    // Settled and unlit, over magenta.
    Frame frame{.plain = PlainLook{.background = {1, 0, 1}}, .settle = true};
    RenderSettings settings;
    FrameStats stats;
    Renderer renderer;
};

// It stays open for all of a program's tests.
const Window& studio_window();

// In any channel of any pixel.
int largest_difference(const Image& one, const Image& other);

}  // namespace fellwalk
