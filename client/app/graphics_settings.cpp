#include "client/app/graphics_settings.hpp"

#include <glm/trigonometric.hpp>

namespace fellwalk {

GraphicsSettings GraphicsSettings::of(Quality quality, bool in_software) {
    const RenderSettings render = RenderSettings::of(quality, in_software);
    return {.render = render,
            .max_tiles = std::array{768, 2'048, 4'096}[size_t(quality)],
            .haze_m = 1.6 * render.detail.view_distance_m};
}

double Setting::value() const {
    return std::visit([](const auto* held) { return double(*held); }, target);
}

void Setting::set(double value) const {
    std::visit([&]<class T>(T* held) { *held = T(std::clamp(value, least, greatest)); }, target);
}

std::vector<Setting> list_settings(GraphicsSettings& settings) {
    RenderSettings& render = settings.render;
    return {{"view_distance_m", &render.detail.view_distance_m, 500, max_view_distance_m},
            {"sample_px", &render.detail.sample_px, 0.8, 32},
            {"stop_error_px", &render.detail.stop_error_px, 1, 200},
            {"error_px", &render.error_px, 0.2, 200},
            {"exact_m", &render.exact_m, 0.001, 2'000},
            {"max_foreshortening", &render.max_foreshortening, 1, 16},
            {"anisotropy", &render.anisotropy, 1, 16},
            {"samples", &render.samples, 1, 16},
            {"render_scale", &render.render_scale, 0.25, 2},
            {"object_distance_m", &render.object_distance_m, 0, 12'000},
            {"sprite_px", &render.sprite_px, 20, 2'000},
            {"grass_m", &render.grass_m, 0, 120},
            {"sheen", &render.sheen, 0, 1},
            {"pages_per_frame", &render.pages_per_frame, 4, 256},
            {"max_pages", &render.max_pages, 128, 40'000},
            {"max_tiles", &settings.max_tiles, 128, 16'000},
            {"fade_s", &render.fade_s, 0, 5},
            {"culling", &render.culling, 0, 1},
            {"skirts", &render.skirts, 0, 1},
            {"fov_degrees", &settings.fov_degrees, 20, 110},
            {"hour", &settings.hour, -1, 24},
            {"haze_m", &settings.haze_m, 500, 500'000}};
}

glm::vec3 direction_of(double heading_degrees, double pitch_degrees) {
    const double heading = glm::radians(heading_degrees), pitch = glm::radians(pitch_degrees);
    return {std::sin(heading) * std::cos(pitch), std::sin(pitch), -std::cos(heading) * std::cos(pitch)};
}

}  // namespace fellwalk
