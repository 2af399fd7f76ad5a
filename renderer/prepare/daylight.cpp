#include "renderer/prepare/daylight.hpp"

#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <cmath>

#include "world/base/maths.hpp"

namespace fellwalk {
namespace {

constexpr float latitude = glm::radians(46.0F);
constexpr float sun_declination = glm::radians(5.0F), moon_declination = glm::radians(-4.0F);
constexpr double moon_lag_hours = 11.4;  // Nearly full.

// `hour` is 12 when it stands due south.
glm::vec3 toward_body(double hour, float declination) {
    const auto angle = float((hour - 12) / 24 * glm::two_pi<double>());
    const glm::vec3 pole(0, std::sin(latitude), -std::cos(latitude)), noon(0, std::cos(latitude), std::sin(latitude)),
        west(-1, 0, 0);
    return std::sin(declination) * pole + std::cos(declination) * (std::cos(angle) * noon + std::sin(angle) * west);
}

// How many times more air than straight up (Rozenberg, 1966).
float air_mass(float up) {
    return 1 / (up + 0.025F * std::exp(-11 * up));
}

}  // namespace

Daylight Daylight::at(double hour) {
    Daylight now{toward_body(hour, sun_declination), toward_body(hour - moon_lag_hours, moon_declination)};
    const float height = now.to_sun.y;
    now.sun_depth = glm::vec3(0.028F, 0.07F, 0.15F) * (air_mass(std::max(height, 0.0F)) - 1);
    now.day = squared(smooth_ramp(-0.24F, 0.14F, height));

    // Each fades to nothing before the other takes over.
    constexpr float dusk = -0.03F;
    const glm::vec3 sunlight =
        2.5F * glm::vec3(1, 0.95F, 0.86F) * glm::exp(-now.sun_depth) * smooth_ramp(dusk, 0.05F, height);
    const glm::vec3 moonlight =
        glm::vec3(0.13F, 0.18F, 0.3F) * ramp(dusk, -0.2F, height) * ramp(0.0F, 0.15F, now.to_moon.y);
    now.to_light = height > dusk ? now.to_sun : now.to_moon;
    now.to_light = glm::normalize(glm::vec3(now.to_light.x, std::max(now.to_light.y, 0.02F), now.to_light.z));
    now.light = sunlight + moonlight;

    now.ambient_up = glm::mix(glm::vec3(0.035F, 0.052F, 0.11F), glm::vec3(0.42F, 0.52F, 0.7F), now.day);
    const glm::vec3 from_ground = glm::vec3(0.09F, 0.09F, 0.05F) * now.light * now.to_light.y;
    now.ambient_side = 0.5F * now.ambient_up + from_ground;
    return now;
}

}  // namespace fellwalk
