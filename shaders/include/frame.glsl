// What every program knows of the frame. Lengths are in metres from the eye, and light is linear.
#ifndef FRAME_GLSL
#define FRAME_GLSL

layout(std140) uniform Frame {
    mat4 eye_to_clip;
    vec3 to_light;  // The sun or the moon.
    float haze_m;
    vec3 light_colour;
    float view_distance_m;
    vec3 ambient_up;
    float cycle;  // From 0 to 1 in an hour. Whatever moves does so a whole number of times in that.
    vec3 ambient_side;
    float eye_height_m;
    vec3 to_sun;
    float day;
    vec3 to_moon;
    float cloud_cover;
    vec3 sun_depth;
    float dive_m;
    vec3 water_colour;  // sRGB.
    float hour;
    vec3 chooser;  // The camera that detail is chosen for.
    float underwater;
    vec4 ripple_origin;  // Where the eye stands among the ripples.
};

const float turn = 6.2831853;

vec3 to_linear(vec3 srgb) {
    return pow(max(srgb, 1e-5), vec3(2.2));
}

// Tone mapping, and then the display's gamma. It is straight through the darks, and rolls off toward white.
vec3 to_display(vec3 linear) {
    return pow(max(linear * inversesqrt(1.0 + linear * linear), 1e-7), vec3(1.0 / 2.2));
}

// The light on level water, which is what its depths glow by.
vec3 light_on_water() {
    return ambient_up + 0.7 * light_colour * to_light.y;
}

#endif
