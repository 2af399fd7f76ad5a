// The colour of the air in each direction. The container shows it, and distant things fade into it.
#include "frame.glsl"

// A disc with the zenith in its middle. Its radius is 1 - sqrt(y), which spends the most texels on the horizon.
uniform sampler2D air;

const float clear_m = 200.0;   // Nothing nearer is hazed, and so the nearest land needs no haze in its shader.
const float murkiness = 0.07;  // In each metre of water.

vec3 air_colour(vec3 direction) {
    vec2 around = direction.xz * inversesqrt(dot(direction.xz, direction.xz) + 1e-9);
    vec3 colour = textureLod(air, 0.5 + 0.48 * around * (1.0 - sqrt(max(direction.y, 0.0))), 0.0).rgb;
    return colour * (1.0 + vec3(0.5, 0.42, 0.34) * max(min(direction.y, 0.0), -0.4));
}

// Of the water around a diver. A square root stands in for to_display, since every vertex pays for it.
vec3 murk(vec3 direction) {
    return (1.0 + 0.45 * direction.y) * water_colour *
           sqrt(light_on_water() * vec3(2.0, 3.2, 2.4) / (1.0 + 0.06 * max(dive_m, 0.0)));
}

// The light that the air adds, and the share of a thing's own colour that gets through.
vec4 haze_at(vec3 position, float distance_m) {
    // All of the land has faded by the view distance, so its edge never shows.
    float edge = smoothstep(0.72, 0.98, length(position.xz) / view_distance_m);
    // Haze lies thickest in the valleys.
    float thickness = 1.5 / (1.0 + max(eye_height_m + 0.5 * position.y, 0.0) / 1500.0);
    float kept = exp(-mix(max(distance_m - clear_m, 0.0) * thickness / haze_m, murkiness * distance_m, underwater)) *
                 (1.0 - edge);
    // Thin haze scatters mostly blue, and thick haze takes the colour of the sky behind it.
    vec3 direction = position / max(distance_m, 1e-3),
         colour = air_colour(direction) * mix(vec3(1.0), vec3(0.62, 0.78, 1.0), kept);
    return vec4(mix(colour, murk(direction), underwater) * (1.0 - kept), kept);
}
