#include "renderer/frame.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace fellwalk {

double Camera::focal_px() const {
    return height_px / (2 * std::tan(glm::radians(double(fov_y_degrees)) / 2));
}

glm::mat4 Camera::eye_to_clip() const {
    const float aspect = float(width_px) / float(height_px);
    return glm::tweakedInfinitePerspective(glm::radians(fov_y_degrees), aspect, near_m) *
           glm::lookAt(glm::vec3(0), forward, {0, 1, 0});
}

Ray Camera::ray_through(glm::vec2 pixel) const {
    const glm::dvec3 ahead = glm::normalize(glm::dvec3(forward)), right = glm::normalize(glm::cross(ahead, {0, 1, 0}));
    const glm::dvec3 direction = glm::normalize(ahead * focal_px() + right * (pixel.x - width_px / 2.0) +
                                                glm::cross(ahead, right) * (pixel.y - height_px / 2.0));
    return {eye, {direction.x, direction.y, direction.z}};
}

double Camera::distance_at(glm::vec2 pixel, float depth) const {
    if (depth >= 1) return std::numeric_limits<double>::infinity();
    const double off_centre = std::hypot(pixel.x - width_px / 2.0, pixel.y - height_px / 2.0) / focal_px();
    return near_m / (1.0 - depth) * std::sqrt(1 + off_centre * off_centre);
}

std::optional<glm::vec2> Camera::pixel_of(WorldPos place) const {
    const glm::vec4 clip = eye_to_clip() * glm::vec4(offset_of(place), 1);
    if (clip.w < near_m) return std::nullopt;
    return glm::vec2(1 + clip.x / clip.w, 1 - clip.y / clip.w) * glm::vec2(width_px, height_px) / 2.0F;
}

RenderSettings RenderSettings::of(Quality quality, bool in_software) {
    if (quality == Quality::low) return {};
    const bool high = quality == Quality::high;
    RenderSettings settings{.detail = {.view_distance_m = high ? 40'000.0 : 24'000.0,
                                       .sample_px = high ? 1.2 : 1.4,
                                       .stop_error_px = high ? 3.0 : 4.0},
                            .error_px = high ? 0.7 : 1.3,
                            .max_foreshortening = high ? 2.0 : 3.0,
                            .pages_per_frame = high ? 16 : 12,
                            .max_pages = high ? 6'000 : 3'000,
                            .object_distance_m = high ? 3'600.0 : 1'800.0,
                            .sprite_px = high ? 90.0 : 150.0,
                            .grass_m = high ? 50.0 : 28.0,
                            .sheen = true};
    if (!in_software) std::tie(settings.anisotropy, settings.samples) = high ? std::pair(16, 4) : std::pair(8, 2);
    return settings;
}

}  // namespace fellwalk
