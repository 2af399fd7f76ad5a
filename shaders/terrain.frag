#version 330 core
#extension GL_GOOGLE_include_directive : require
// The ground is already blended and lit, so a pixel is one fetch.

uniform sampler2D page;
in vec2 on_page;
#ifdef FADING
uniform sampler2D parent_page;
in vec3 on_parent_page;
#endif
#ifdef HAZY
in vec4 haze;
#endif

#ifdef DEBUG
#include "include/terrain_debug.glsl"
#endif

out vec4 colour;

void main() {
    colour = texture(page, on_page);
#ifdef FADING
    colour = mix(texture(parent_page, on_parent_page.xy), colour, on_parent_page.z);
#endif
#ifdef HAZY
    colour.rgb = colour.rgb * haze.a + haze.rgb;
#endif
#ifdef DEBUG
    colour.rgb = with_overlays(colour.rgb, on_page);
#endif
}
