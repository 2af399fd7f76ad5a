#version 330 core
#extension GL_GOOGLE_include_directive : require
// Sky on the dome and haze on the cuboid.

#include "include/sky.glsl"

in vec3 from_eye;

out vec4 colour;

void main() {
    vec3 direction = normalize(from_eye);
    // A disc about one degree wide, in a halo that falls off with the square of the angle.
    float sun = min(1.0, 0.00012 / (1.00004 - dot(direction, to_sun)));
    colour = vec4(mix(air_colour(direction), vec3(1.0, 0.99, 0.95), sun), 1.0);
}
