#version 330 core
#extension GL_GOOGLE_include_directive : require
// A blade of grass, which sways, and sinks into the ground as it nears the end of its reach.

#include "include/frame.glsl"

// Of a BladeVertex.
layout(location = 0) in vec3 root;
layout(location = 1) in vec3 offset;
layout(location = 2) in vec2 reach_and_luck;

uniform sampler2D page;
uniform vec4 sward[2];  // The patch's corner and the grass's distance; the offset and scale from metres to the page.

out vec3 blade_colour;

void main() {
    vec3 foot = sward[0].xyz + root;
    float growth = clamp(4.0 - 4.0 * distance(foot, chooser) / (sward[0].w * reach_and_luck.x), 0.0, 1.0);
    float tip = step(0.0, offset.y), luck = reach_and_luck.y;

    // Gusts roll across the meadow.
    vec2 place_m = ripple_origin.xy + foot.xz;
    float gust = sin(turn * fract(dot(place_m, vec2(-23.0, 11.0)) / 222.0 + 1300.0 * cycle + 0.25 * luck));
    vec3 position = foot + growth * (offset + vec3(0.2, 0.0, -0.1) * offset.y * gust);

    vec3 ground = textureLod(page, sward[1].xy + root.xz * sward[1].z, 2.0).rgb;
    blade_colour = ground * mix(vec3(0.78), mix(vec3(1.1, 1.24, 1.05), vec3(1.5, 1.42, 1.3), luck * luck), tip);
    gl_Position = eye_to_clip * vec4(position, 1.0);
}
