// Blends up to four materials by their weights and the heights of their grain.

uniform sampler2D bumps[4], mottle;
uniform vec4 far_tilings[4];
uniform vec4 means[4];    // With how much each is mottled.
uniform vec4 tilings[4];  // Of two scales of mottle, the water's tint and the warp.
uniform vec3 tiling_lods;
uniform float near_strength;

struct Grain {
    vec4 colour;  // sRGB, and height.
    vec3 bump;    // The tilt of the normal, right and up, and roughness.
    float mottling;
};

// A material's picture lies flat on gentle ground, and stands upright on a cliff, facing whichever way is nearest.
// Dithering between the three costs one fetch where blending would cost three.
mat2x3 projection_for(vec3 normal) {
    vec3 facing = abs(normal) + (dither() - 0.5) * vec3(0.08, -0.08, 0.0);
    facing.y += 0.08;
    if (facing.y > max(facing.x, facing.z)) return mat2x3(1.0, 0.0, 0.0, 0.0, 0.0, 1.0);
    return facing.x > facing.z ? mat2x3(0.0, 0.0, 1.0, 0.0, -1.0, 0.0) : mat2x3(1.0, 0.0, 0.0, 0.0, -1.0, 0.0);
}

// Slow waves that bend the rows of a texture out of line. They repeat with the warp's tiling.
vec3 warp(vec3 place_m, vec2 waves) {
    vec3 turns = tilings[3].xyz + place_m * tilings[3].w;
    vec2 sway = sin(turn * fract(waves * (turns.zx + turns.xz * vec2(0.0, 1.0))));
    return vec3(sway.x, 0.3 * sway.x * sway.y, sway.y);
}

Grain grain_of(sampler2D colour, sampler2D bump, int slot, vec3 near_m, vec3 far_m, mat2x3 projection) {
    vec2 near_uv = (near_tilings[slot].xyz + near_m * near_tilings[slot].w) * projection;
    vec2 far_uv = (far_tilings[slot].xyz + far_m * far_tilings[slot].w) * projection;
    vec4 near = textureLod(colour, near_uv, lods[slot].x), far = textureLod(colour, far_uv, lods[slot].z);
    vec4 near_bump = textureLod(bump, near_uv, lods[slot].y), far_bump = textureLod(bump, far_uv, lods[slot].w);
    near = mix(vec4(means[slot].rgb, 0.5), near, near_strength);
    return Grain(vec4(near.rgb * mix(vec3(1.0), far.rgb / means[slot].rgb, 0.85), 0.6 * near.a + far.a),
                 vec3(2.4 * (near_strength * (near_bump.xy - 0.502) + far_bump.xy - 0.502), near_bump.a),
                 means[slot].a);
}

// Of two materials with similar weights, the one whose grain stands higher shows: so sand fills between stones. Where
// a texel is too wide to show the grain, they simply mix.
vec4 shares_by_height(vec4 weight, vec4 height) {
    vec4 standing = weight + (0.9 * height + 0.1) * min(5.0 * weight, 1.0);
    vec4 above = max(standing - max(max(standing.x, standing.y), max(standing.z, standing.w)) + 0.14, 0.0) *
                 min(50.0 * weight, 1.0);
    return mix(above / (dot(above, vec4(1.0)) + 1e-9), weight / (dot(weight, vec4(1.0)) + 1e-9),
               clamp(0.1 + 0.12 * page_m.y, 0.0, 0.8));
}

Grain blend_materials(vec4 weight, vec3 place_m, mat2x3 projection) {
    vec3 near_m = place_m + 0.8 * warp(place_m, vec2(173.0, 131.0)),
         far_m = place_m + 9.0 * warp(place_m, vec2(17.0, 13.0));
    Grain a = grain_of(colours[0], bumps[0], 0, near_m, far_m, projection);
    Grain b = grain_of(colours[1], bumps[1], 1, near_m, far_m, projection);
#ifdef FOUR_MATERIALS
    Grain c = grain_of(colours[2], bumps[2], 2, near_m, far_m, projection);
    Grain d = grain_of(colours[3], bumps[3], 3, near_m, far_m, projection);
#else
    Grain c = b, d = b;
#endif
    vec4 shares = shares_by_height(weight, vec4(a.colour.a, b.colour.a, c.colour.a, d.colour.a));
    return Grain(mat4(a.colour, b.colour, c.colour, d.colour) * shares, mat4x3(a.bump, b.bump, c.bump, d.bump) * shares,
                 dot(vec4(a.mottling, b.mottling, c.mottling, d.mottling), shares));
}

// Two noises, each at two scales: one dries and yellows the ground, and one lightens it.
vec3 mottled(vec3 colour, float amount, vec2 place_m) {
    vec2 drift = 0.7 * textureLod(mottle, tilings[0].xz + place_m * tilings[0].w, tiling_lods.x).rg +
                 textureLod(mottle, tilings[1].xz + place_m * tilings[1].w, tiling_lods.y).gr - 0.85;
    return colour * (1.0 + amount * (vec3(1.1, 0.55, 0.6) * drift.x + 0.55 * drift.y));
}
