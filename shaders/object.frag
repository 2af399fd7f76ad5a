#version 330 core
#extension GL_GOOGLE_include_directive : require
// A pixel of a mesh or a sprite.

#include "include/dither.glsl"

#ifdef SPRITE
uniform sampler2DArray picture;
flat in float layer;
#else
uniform sampler2D picture;
#endif
#ifdef DISSOLVING
flat in vec2 dissolve;
#endif

in vec2 on_picture;
in vec3 shade, haze;
out vec4 colour;

void main() {
#ifdef SPRITE
    vec4 texel = texture(picture, vec3(on_picture, layer));
#else
    vec4 texel = texture(picture, on_picture);
#endif
#ifdef SOLID
    texel.a = 1.0;
#endif
#ifdef DISSOLVING
    float share = dither();
    texel.a *= float(share >= dissolve.x && share < dissolve.y);
#endif
    if (texel.a < 0.42) discard;
    // With anti-aliasing, alpha becomes coverage.
    colour = vec4(texel.rgb * shade + haze, 4.0 * texel.a - 1.4);
}
