// Where the sun and the moon stand at an hour of the day, and the light that they give.
#pragma once

#include <glm/glm.hpp>

namespace fellwalk {

// Colours are linear, and already exposed for the eye: a night is dim, but can be walked in.
struct Daylight {
    glm::vec3 to_sun, to_moon;
    glm::vec3 to_light, light;           // The one that casts shadows.
    glm::vec3 ambient_up, ambient_side;  // On a plain and on a cliff.
    glm::vec3 sun_depth;                 // The optical depth of the air that reddens a low sun.
    float day;                           // From 0 at night to 1.

    static Daylight at(double hour);
};

}  // namespace fellwalk
