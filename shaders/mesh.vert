#version 330 core
#extension GL_GOOGLE_include_directive : require
// One instance of a model.

#include "include/object_light.glsl"

layout(location = 0) in vec3 vertex;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec3 vertex_colour;
layout(location = 4) in mat3x4 to_eye;  // By rows.
layout(location = 7) in vec4 tint_and_sway;
layout(location = 8) in vec4 light;  // The sun at its foot and its top, the sky, and one over its height.
layout(location = 9) in vec2 instance_dissolve;

out vec2 on_picture;
flat out vec2 dissolve;

void main() {
    vec3 position = vec4(vertex, 1.0) * to_eye;
    float up = clamp(vertex.y * light.w, 0.0, 1.0);
#ifndef SOLID
    float gust = sin(turn * fract(640.0 * cycle + 5.0 * tint_and_sway.w + 0.04 * (vertex.x + vertex.z)));
    position.xz += vec2(0.008, -0.004) * gust * up * vertex.y * min(tint_and_sway.w, 1.0);
#endif
    light_object(position, normalize(vec4(normal, 0.0) * to_eye), vertex_colour * tint_and_sway.rgb,
                 vec2(mix(light.x, light.y, up), light.z));
    on_picture = uv;
    dissolve = instance_dissolve;
    gl_Position = eye_to_clip * vec4(position, 1.0);
}
