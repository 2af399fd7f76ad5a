#version 330 core
#extension GL_GOOGLE_include_directive : require
// The container's walls, floor and dome. They lie at the greatest depth, behind all land.

#include "include/air.glsl"

layout(location = 0) in vec3 position;

uniform mat4 model_to_eye;

out vec3 from_eye;
#ifdef CLOUDED
out vec3 clear_sky;
flat out vec3 cloud_lit, cloud_shade;
#endif

void main() {
    from_eye = (model_to_eye * vec4(position, 1.0)).xyz;
    gl_Position = (eye_to_clip * vec4(from_eye, 1.0)).xyww;
#ifdef CLOUDED
    clear_sky = air_colour(normalize(from_eye));
    // Clouds stand high, and so keep the sun a while after the land has lost it.
    vec3 sunlight = 1.7 * exp(-0.5 * sun_depth) * smoothstep(-0.1, 0.04, to_sun.y) + 0.06 * light_colour;
    cloud_lit = to_display(0.8 * ambient_up + 1.4 * sunlight);
    cloud_shade = to_display(0.75 * ambient_up + 0.08 * sunlight);
#endif
}
