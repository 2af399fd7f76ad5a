#version 330 core
#extension GL_GOOGLE_include_directive : require
// The surface of water, laid over the colour of its depths: moving ripples, and what they reflect.

#include "include/frame.glsl"

uniform sampler2D page, ripples, mirror, flow;

in vec3 from_eye;
in vec2 on_page, on_flow;
in vec4 haze;
flat in vec3 zenith;
in vec3 horizon;
out vec4 colour;  // Premultiplied.

// Their lengths divide the distance in which the ripples repeat.
const float ripple_m = 6.0, swell_m = 111.0;

vec2 slope_at(vec2 uv) {
    return texture(ripples, uv).xy - 0.502;
}

vec3 rippled_normal() {
    vec2 place_m = ripple_origin.xy + from_eye.xz, fine = place_m / ripple_m + cycle * vec2(-150.0, 70.0);
#ifdef FLOWING
    // Two copies drift downstream by turns, and each starts again while the other shows (Vlachos, 2010).
    vec2 drift = (texture(flow, on_flow).xy - 0.502) * 6.0 * 1.5 / ripple_m;
    float phase = fract(2400.0 * cycle);
    vec2 slope = mix(slope_at(fine - drift * (phase - 0.5)), slope_at(fine - drift * (fract(phase + 0.5) - 0.5)),
                     abs(2.0 * phase - 1.0));
    slope *= 1.0 + 2.0 * length(drift);
#else
    vec2 slope = slope_at(fine);
#endif
    slope = 0.26 * slope + 0.15 * slope_at(mat2(2.0, 1.0, -1.0, 2.0) * place_m / swell_m + cycle * vec2(31.0, 47.0));
    return normalize(vec3(slope.x, 1.0, -slope.y));
}

void main() {
    float wetness = max(0.0, texture(page, on_page).a - 0.25) / 0.75;  // See page.frag.
    float distance_m = length(from_eye);
    vec3 view = from_eye / distance_m, normal = rippled_normal(), ray = reflect(view, normal);
    ray.y = abs(ray.y);

    // Whatever the ray meets is taken to lie well beyond the water.
    vec4 clip = eye_to_clip * vec4(from_eye + ray * (400.0 + 2.0 * distance_m), 1.0);
    vec2 place = clip.xy / max(clip.w, 1e-3);
    vec3 sky = mix(horizon, zenith, 1.3 * ray.y / (ray.y + 0.3));
    vec3 seen = mix(sky, textureLod(mirror, 0.5 + 0.5 * place, 0.0).rgb,
                    clamp(6.0 * (1.0 - place.y), 0.0, 1.0) * step(0.0, clip.w));

    // Schlick's approximation, eased a little, since it blends colours that have been through the display's gamma.
    float grazing = 1.0 - max(0.0, -dot(view, normal)), squared = grazing * grazing;
    float fresnel = wetness * (0.07 + 0.72 * squared * squared);
    float glint = 0.00025 / (1.0003 - dot(ray, to_light));
    colour = fresnel * vec4((seen + 3.0 * glint * glint * light_colour) * haze.a + haze.rgb, 1.0);
}
