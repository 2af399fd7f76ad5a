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
    // With its sky, light and objects.
    explicit Studio(Scenery scenery);
    // Unlit, over magenta.
    explicit Studio(std::vector<Image> materials = flat_materials());
    Studio(const Studio&) = delete;
    Studio& operator=(const Studio&) = delete;
    ~Studio();

    Capture draw(const TilePyramid& tiles, const Camera& camera);

    Frame frame{.settle = true};
    RenderSettings settings;
    FrameStats stats;
    Renderer renderer;

private:
    int earlier_gl_errors_;
};

// A scenery that `Studio` draws as a player sees it.
Scenery scenery_of(Outdoors outdoors, const std::vector<Asset>& assets = {});
// What `scenery_of` calls its assets.
constexpr Hash asset_name(uint8_t index) {
    return {{index}};
}

Rgba colour_at(const Capture& capture, WorldPos place);

// It stays open for all of a program's tests.
const Window& studio_window();

// In any channel of any pixel.
int largest_difference(const Image& one, const Image& other);

}  // namespace fellwalk
