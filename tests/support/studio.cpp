#include "tests/support/studio.hpp"

#include "client/app/graphics_settings.hpp"
#include "tests/support/checks.hpp"

namespace fellwalk {
namespace {

Renderer make_renderer(Scenery scenery) {
    studio_window();
    return must(Renderer::create(FELLWALK_SOURCE_DIR "/shaders", std::move(scenery)));
}

}  // namespace

const Window& studio_window() {
    // Never closed: the driver's own clean-up at exit may already have run.
    static const Window* const window =
        must(Window::open({.size = studio_size, .headless = true, .debug = true})).release();
    return *window;
}

std::vector<Image> flat_materials() {
    std::vector<Image> materials;
    for (const Rgba colour :
         {Rgba{255, 0, 0, 255}, Rgba{0, 255, 0, 255}, Rgba{0, 0, 255, 255}, Rgba{255, 255, 255, 255}}) {
        materials.emplace_back(SampleRect::of_size(16, 16), colour);
    }
    return materials;
}

Camera camera_at(WorldPos eye, double heading_degrees, double pitch_degrees) {
    return {.eye = eye,
            .forward = direction_of(heading_degrees, pitch_degrees),
            .width_px = studio_size.width,
            .height_px = studio_size.height};
}

Studio::Studio(Scenery scenery)
    : renderer(make_renderer(std::move(scenery))), earlier_gl_errors_(studio_window().gl_error_count()) {}

Studio::Studio(std::vector<Image> materials) : Studio(Scenery::of_pictures(std::move(materials), 4)) {
    frame.plain = PlainLook{.background = {1, 0, 1}};
}

Studio::~Studio() {
    CHECK(studio_window().gl_error_count() == earlier_gl_errors_);
}

Capture Studio::draw(const TilePyramid& tiles, const Camera& camera) {
    frame.camera = camera;
    stats = renderer.draw(tiles, frame, settings);
    return Capture::read(camera);
}

Scenery scenery_of(Outdoors outdoors, const std::vector<Asset>& assets) {
    Assets named;
    for (const Asset& asset : assets)
        named.emplace(asset_name(uint8_t(named.size())), std::make_shared<const Asset>(asset));
    return {std::move(outdoors), std::move(named)};
}

Rgba colour_at(const Capture& capture, WorldPos place) {
    const glm::ivec2 pixel = capture.camera.pixel_of(place).value();
    return capture.picture(pixel.x, pixel.y);
}

int largest_difference(const Image& one, const Image& other) {
    int largest = 0;
    for_each_sample(one.rect(), [&](int x, int z) {
        for (int channel = 0; channel < 3; ++channel)
            largest = std::max(largest, std::abs(one(x, z)[channel] - other(x, z)[channel]));
    });
    return largest;
}

}  // namespace fellwalk
