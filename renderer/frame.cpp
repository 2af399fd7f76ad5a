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

RenderSettings RenderSettings::of(Quality quality) {
    if (quality == Quality::low) return {};
    const bool high = quality == Quality::high;
    return {.detail = {.view_distance_m = high ? 40'000.0 : 24'000.0, .sample_px = high ? 1.2 : 1.5, .error_px = high ? 0.8 : 1.4},
            .max_foreshortening = high ? 1.0 : 2.0,
            .anisotropy = high ? 16 : 4,
            .pages_per_frame = high ? 48 : 24,
            .max_pages = high ? 6'000 : 3'000};
}

}  // namespace fellwalk
