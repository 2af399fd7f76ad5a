#version 330 core
#extension GL_GOOGLE_include_directive : require
// Places a patch's vertices, with their heights from the tile's height texture. Lengths are in metres from the eye.

#include "include/air.glsl"

layout(location = 0) in vec2 cell;   // From the tile's north-west corner.
layout(location = 1) in vec4 shape;  // Of a PatchVertex: lift, coarse lift, novelty and drop.

uniform usampler2D heights;
// One array, so that a patch costs one upload.
uniform vec4 placement[6];
#define TILE_CORNER placement[0].xyz
#define CELL_M placement[0].w
#define TO_PAGE placement[1].xyz
#define MORPH placement[1].w
#define TO_PARENT_PAGE placement[2].xyz
#define FADE placement[2].w
#define PATCH_CENTRE placement[3].xy
#define SKIRT_RADIANS placement[3].z
#define NOVELTY_WITHHELD placement[3].w
#define STEP_M placement[4].x
#define FLOOR_M placement[4].y
#define TO_FLOW placement[5]

invariant gl_Position;  // Water is drawn again at the same depth.
out vec2 on_page;
#ifdef FADING
out vec3 on_parent_page;  // With the fade in z.
#endif
#ifdef HAZY
out vec4 haze;  // The light that the air adds, and the share of the land's colour that gets through.
#endif

#ifdef DEBUG
out vec3 debug_place;
#endif

#ifdef WATER
out vec3 from_eye, horizon;
out vec2 on_flow;
flat out vec3 zenith;
#endif

#ifdef SHEEN
out float highlight;

// A broad Blinn-Phong lobe, which brightens at grazing angles. The page says how glossy each texel is.
float highlight_from(vec3 to_eye) {
    ivec2 at = clamp(ivec2(cell), 1, 127);
    vec4 around = vec4(texelFetch(heights, at - ivec2(1, 0), 0).r, texelFetch(heights, at + ivec2(1, 0), 0).r,
                       texelFetch(heights, at - ivec2(0, 1), 0).r, texelFetch(heights, at + ivec2(0, 1), 0).r);
    vec3 normal = normalize(vec3(around.x - around.y, 2.0 * CELL_M / STEP_M, around.z - around.w));
    vec3 halfway = normalize(to_eye + to_light);
    return pow(max(dot(normal, halfway), 1e-4), 14.0) * mix(0.3, 0.06, dot(halfway, to_eye));
}
#endif

void main() {
    float steps =
        float(texelFetch(heights, ivec2(cell), 0).r) + mix(shape.x, shape.y, MORPH) - shape.z * NOVELTY_WITHHELD;
    vec3 position = TILE_CORNER + vec3(cell.x * CELL_M, steps * STEP_M, cell.y * CELL_M);
    float distance_m = length(position);
#ifdef HAZY
    haze = haze_at(position, distance_m);
#endif
#ifdef SHEEN
    highlight = highlight_from(-position / distance_m);
#endif
#ifdef DEBUG
    debug_place = vec3(cell / 128.0, position.y + eye_height_m);
#endif

    // A skirt flares a little, so that it has some width even when the eye is straight above it.
    float skirt_m = SKIRT_RADIANS * distance_m;
    position.xz += sign(position.xz - PATCH_CENTRE) * float(shape.w == 1.0) * 0.00003 * distance_m;
    position.y = max(position.y - shape.w * skirt_m, FLOOR_M);
    gl_Position = eye_to_clip * vec4(position, 1.0);

    on_page = TO_PAGE.xy + cell * TO_PAGE.z;
#ifdef WATER
    from_eye = position;
    on_flow = TO_FLOW.xy + on_page * TO_FLOW.zw;
    horizon = air_colour(vec3(position.x, 0.0, position.z));
    zenith = air_colour(vec3(0.0, 1.0, 0.0));
#endif
#ifdef FADING
    on_parent_page = vec3(TO_PARENT_PAGE.xy + cell * TO_PARENT_PAGE.z, FADE);
#endif
}
