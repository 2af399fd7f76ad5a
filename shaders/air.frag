#version 330 core
#extension GL_GOOGLE_include_directive : require
// Fills the map that air.glsl reads.

#include "include/frame.glsl"
#include "include/panorama.glsl"

uniform sampler2D panorama;

in vec2 on_target;
out vec4 colour;

// Single scattering in a flat slab of air, which has a closed form (Hoffman and Preetham, 2002). The depths are
// larger than Earth's, to stand in for the light that is scattered more than once.
vec3 scattered(vec3 direction) {
    float up = direction.y, toward = dot(direction, to_sun);
    vec3 rayleigh = vec3(0.055, 0.19, 0.64) / (up + 0.13);
    float mie = 0.02 / (up + 0.035);
    float rayleigh_phase = 0.86 + 0.22 * toward * toward, mie_phase = 0.8 + 0.16 / (1.07 - toward);
    vec3 depth = rayleigh + mie;
    vec3 glow = (rayleigh * rayleigh_phase + mie * mie_phase) / depth * (1.0 - exp(-depth));

    // Sunlight that is scattered low in the sky has come through the most air. Opposite a low sun lies Earth's shadow.
    float lowness = 1.0 - smoothstep(0.0, 0.35, to_sun.y), facing = 0.5 + 0.5 * toward;
    vec3 sunlight = exp(-sun_depth * mix(0.14 + 0.55 * facing * facing, 0.035, sqrt(min(1.0, 1.6 * up))));
    return 1.2 * glow * sunlight * day * mix(1.0, 0.35 + 0.75 * facing, lowness);
}

vec3 night_glow(vec3 direction) {
    return vec3(0.0016, 0.003, 0.009) * (1.0 + 0.4 / (direction.y + 0.14) + 0.1 / (1.03 - dot(direction, to_moon)));
}

void main() {
    vec2 disc = (on_target - 0.5) / 0.48;
    float root_up = max(0.0, 1.0 - length(disc)), up = root_up * root_up;
    vec3 direction = vec3(0.0, up, 0.0);
    direction.xz = normalize(disc) * sqrt(1.0 - up * up);
#ifdef PANORAMA
    float blur = log2(max(1.0, float(textureSize(panorama, 0).x) / 64.0));
    direction.y += 0.05;  // So that the blur takes in none of the panorama's own ground.
    colour = vec4(textureLod(panorama, on_panorama(direction), blur).rgb * panorama_brightness(), 1.0);
#else
    colour = vec4(to_display(scattered(direction) + night_glow(direction)), 1.0);
#endif
}
