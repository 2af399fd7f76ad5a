#version 330 core
#extension GL_GOOGLE_include_directive : require
// Places a patch's vertices, with their heights from the tile's height texture. Lengths are in metres from the eye.

#include "include/sky.glsl"

layout(location = 0) in vec2 cell;   // From the tile's north-west corner.
layout(location = 1) in vec4 shape;  // Of a PatchVertex: lift, coarse lift, novelty and drop.

uniform usampler2D heights;
uniform mat4 eye_to_clip;
uniform float step_m, floor_m, haze_m, view_distance_m;

// One array, so that a patch costs one upload.
uniform vec4 placement[4];
#define TILE_CORNER placement[0].xyz
#define CELL_M placement[0].w
#define TO_PAGE placement[1].xyz
#define MORPH placement[1].w
#define TO_PARENT_PAGE placement[2].xyz
#define FADE placement[2].w
#define PATCH_CENTRE placement[3].xy
#define SKIRT_RADIANS placement[3].z
#define NOVELTY_WITHHELD placement[3].w

out vec2 on_page;
#ifdef FADING
out vec3 on_parent_page;  // With the fade in z.
#endif
#ifdef HAZY
out vec4 haze;  // The light that the air adds, and the share of the land's colour that gets through.
#endif

#ifdef DEBUG
uniform float eye_height_m;
out vec3 debug_place;
#endif

vec4 haze_at(vec3 position, float distance_m) {
    // All of the land has faded by the view distance, so its edge never shows.
    float edge = smoothstep(0.72, 0.98, length(position.xz) / view_distance_m);
    float kept = exp(-distance_m / haze_m) * (1.0 - edge);
    // Thin haze scatters mostly blue, and thick haze takes the colour of the sky behind it.
    vec3 air = air_colour(position / max(distance_m, 1e-3)) * mix(vec3(1.0), vec3(0.62, 0.78, 1.0), kept);
    return vec4(air * (1.0 - kept), kept);
}

void main() {
    float steps =
        float(texelFetch(heights, ivec2(cell), 0).r) + mix(shape.x, shape.y, MORPH) - shape.z * NOVELTY_WITHHELD;
    vec3 position = TILE_CORNER + vec3(cell.x * CELL_M, steps * step_m, cell.y * CELL_M);
    float distance_m = length(position);
#ifdef HAZY
    haze = haze_at(position, distance_m);
#endif

#ifdef DEBUG
    debug_place = vec3(cell / 128.0, position.y + eye_height_m);
#endif

    // A skirt flares a little, so that it has some width even when the eye is straight above it.
    float skirt_m = SKIRT_RADIANS * distance_m;
    position.xz += sign(position.xz - PATCH_CENTRE) * float(shape.w == 1.0) * 0.00003 * distance_m;
    position.y = max(position.y - shape.w * skirt_m, floor_m);
    gl_Position = eye_to_clip * vec4(position, 1.0);

    on_page = TO_PAGE.xy + cell * TO_PAGE.z;
#ifdef FADING
    on_parent_page = vec3(TO_PARENT_PAGE.xy + cell * TO_PARENT_PAGE.z, FADE);
#endif
}
