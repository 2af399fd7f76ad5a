#version 330 core
#extension GL_GOOGLE_include_directive : require
// Sky on the dome, and haze on the cuboid.

#include "include/air.glsl"
#include "include/dither.glsl"
#include "include/panorama.glsl"

uniform sampler2D picture;  // The clouds' noise, or the world's panorama.

in vec3 from_eye;
out vec4 colour;

#ifdef CLOUDED
in vec3 clear_sky;
flat in vec3 cloud_lit, cloud_shade;

vec3 with_sun(vec3 sky, vec3 direction) {
    // A disc about one degree wide, in a halo that falls off with the square of the angle.
    float sun = min(1.0, 0.00012 / (1.00004 - dot(direction, to_sun)));
    return mix(sky, min(1.6 * exp(-0.25 * sun_depth), 1.0), sun * day);
}

vec3 with_clouds(vec3 sky, vec3 direction) {
    // On a layer that curves down to the horizon. Its billows drift faster than the whole, and so they change shape.
    vec2 place = direction.xz / (direction.y + 0.22);
    vec3 bank = texture(picture, 0.15 * place + cycle * vec2(-3.0, 1.0)).rgb;
    vec3 billow = texture(picture, 0.8 * place + cycle * vec2(-20.0, 9.0)).rgb;
    float thickness = bank.r + 0.14 * billow.r - mix(0.92, 0.24, cloud_cover);
    float toward_light = dot(bank.gb + 0.24 * billow.gb - 0.62, to_light.xz);
    vec3 cloud = mix(cloud_lit, cloud_shade, clamp(3.0 * thickness + 1.5 * toward_light, 0.0, 1.0));
    return mix(sky, cloud,
               smoothstep(0.0, 0.11, thickness) * min(1.0, 6.0 * direction.y) * min(1.0, 20.0 * cloud_cover));
}
#endif

#ifdef STARRY
vec3 with_stars(vec3 sky, vec3 direction) {
    // They wheel about the pole. Each cell of a lattice around the eye holds one or none.
    const vec3 pole = vec3(0.0, 0.7193, -0.6947);
    float angle = turn * hour / 24.0;
    vec3 fixed_direction =
        mix(pole * dot(pole, direction), direction, cos(angle)) + sin(angle) * cross(pole, direction);
    vec3 place = 190.0 * fixed_direction;
    float luck = speckle(floor(place) * 7.0), magnitude = max(0.0, luck - 0.972) / 0.028;
    float star = magnitude * magnitude * max(0.0, 1.3 - 2.8 * length(fract(place) - 0.5));
    return sky + vec3(0.9, 0.95, 1.0) * star * min(1.0, 5.0 * direction.y) * max(0.0, 1.0 - 4.0 * day);
}

vec3 with_moon(vec3 sky, vec3 direction) {
    vec3 across = (direction - to_moon) / 0.017;
    float radius = length(across), seas = textureLod(picture, 0.5 + 0.07 * (across.xy + across.zz), 0.0).r;
    vec3 face = vec3(0.95, 0.94, 0.88) * mix(0.68, 1.0, smoothstep(0.35, 0.6, seas));
    return mix(sky + 0.16 / (1.0 + 0.2 * radius * radius), face, smoothstep(1.0, 0.88, radius) * (1.0 - 2.0 * day));
}
#endif

#ifdef UNDERWATER
// From below, the whole sky shows in a rippling window overhead, and the rest of the surface mirrors the depths.
vec3 from_below(vec3 direction) {
    float to_surface_m = dive_m / max(direction.y, 1e-3);
    vec2 place = ripple_origin.xy + to_surface_m * direction.xz;
    vec2 waves = sin(turn * (place.yx * 131.0 / 222.0 + cycle * vec2(1300.0, 1700.0)) +
                     1.6 * sin(turn * (place * 83.0 / 222.0 + 900.0 * cycle)));
    float window = smoothstep(0.5, 0.75, direction.y + 0.05 * (waves.x + waves.y));
    vec3 surface = mix(murk(direction) * (1.35 + 0.12 * waves.x * waves.y),
                       air_colour(normalize(vec3(0.3 * waves.x + 0.5, 0.3, 0.4))), window);
    return mix(murk(direction), surface, exp(-murkiness * to_surface_m) * step(0.0, direction.y));
}
#endif

void main() {
    vec3 direction = normalize(from_eye);
#if defined(UNDERWATER)
    vec3 sky = from_below(direction);
#elif defined(PANORAMA)
    vec3 sky = mix(air_colour(direction), textureLod(picture, on_panorama(direction), 0.0).rgb * panorama_brightness(),
                   clamp(20.0 * direction.y, 0.0, 1.0));
#elif defined(CLOUDED)
    vec3 sky = with_sun(clear_sky, direction);
#ifdef STARRY
    sky = with_moon(with_stars(sky, direction), direction);
#endif
    sky = with_clouds(sky, direction);
#else
    vec3 sky = air_colour(direction);
#endif
    colour = vec4(sky, 1.0);
}
