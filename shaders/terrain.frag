#version 330 core
#extension GL_GOOGLE_include_directive : require
// The ground is already blended and lit, so a pixel is one fetch.

#include "include/frame.glsl"

uniform sampler2D page;
in vec2 on_page;

#ifdef FADING
uniform sampler2D parent_page;
in vec3 on_parent_page;
#endif
#ifdef HAZY
in vec4 haze;
#endif
#ifdef SHEEN
in float highlight;
#endif
#ifdef DEBUG
#include "include/terrain_debug.glsl"
#endif

out vec4 colour;

void main() {
    vec4 ground = texture(page, on_page);
#ifdef FADING
    ground = mix(texture(parent_page, on_parent_page.xy), ground, on_parent_page.z);
#endif
    // See page.frag for what alpha holds.
#ifdef SHEEN
    ground.rgb += highlight * max(0.0, 1.0 - 4.0 * ground.a) * light_colour;
#endif
#ifdef HAZY
    ground.rgb = ground.rgb * haze.a + haze.rgb;
#endif
#ifdef DEBUG
    ground.rgb = with_overlays(ground.rgb, on_page);
#endif
    colour = vec4(ground.rgb, 1.0);
}
