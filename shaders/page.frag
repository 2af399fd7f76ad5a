#version 330 core
#extension GL_GOOGLE_include_directive : require
// Blends four materials by their splat weights and lights the result. Further passes add further materials.

#include "include/frame.glsl"

uniform sampler2D colours[4], weights, normals;
uniform vec4 to_samples;       // From the page's coordinates: an offset in xy and a scale in zw.
uniform vec2 page_m;           // The width of the page and of a texel.
uniform vec4 near_tilings[4];  // The texture coordinates of the page's corner, and the repeats in a metre.
uniform vec4 lods[4];

in vec2 on_target;
out vec4 colour;

#if defined(DRESSED)
#include "include/dither.glsl"
#include "include/page_materials.glsl"
#ifdef WET
#include "include/page_water.glsl"
#endif

uniform sampler2D land, canopy, dappling;

vec3 ambient_on(vec3 normal) {
    return mix(ambient_side, ambient_up, max(normal.y, 0.0));
}

// Distant forest: crowns catch the sun from every side, and shade one another.
vec3 with_canopy(vec3 ground, vec2 on_samples, vec3 normal, vec2 lit) {
    vec4 forest = texture(canopy, on_samples);
    float luck = speckle(gl_FragCoord.xyx) - 0.5, crowns = 1.0 + 2.2 * luck / (1.0 + 0.04 * page_m.y);
    vec3 light = (0.85 + 0.6 * luck) * lit.y * ambient_on(normal) +
                 lit.x * light_colour * crowns * (0.1 + 0.48 * max(0.0, dot(normal, to_light)));
    return mix(ground, to_linear(forest.rgb / max(forest.a, 0.01)) * light,
               clamp(forest.a * (1.0 + 2.0 * luck * (1.0 - forest.a)), 0.0, 1.0));
}

// Alpha is 0.25 on matt, dry ground. It falls to 0 with gloss, and rises to 1 on water.
vec4 page_colour(vec4 weight, vec3 normal, vec2 on_samples) {
    vec4 here = texture(land, on_samples);
    vec3 place_m = vec3(on_target.x * page_m.x, here.x, on_target.y * page_m.x);
    mat2x3 projection = projection_for(normal);
    Grain grain = blend_materials(weight, place_m, projection);
    vec3 bumped = normalize(normal + projection * vec2(grain.bump.x, -grain.bump.y));

    vec2 dapples = vec2(textureSize(dappling, 0));
    float sun = here.z * texture(dappling, (on_target * (dapples - 1.0) + 0.5) / dapples).r;
    // Bumps cannot catch a sun that the slope itself hides.
    float cosine = max(0.0, dot(bumped, to_light)) * smoothstep(-0.12, 0.08, dot(normal, to_light));
    vec3 light = here.w * ambient_on(bumped) + sun * cosine * light_colour;
    vec3 linear = to_linear(mottled(grain.colour.rgb, grain.mottling, place_m.xz)) * light;
    float alpha = 0.25 - 0.25 * sun * (1.0 - grain.bump.z);
#ifdef WET
    vec3 on_water = light_on_water() * mix(0.6, 1.0, sun);
    float foam = foam_at(on_samples, here.y, grain.colour.a), wetness = wetness_at(here.y);
    linear = mix(under_water(linear, on_water, here.y, place_m.xz), 0.7 * on_water, foam);
    linear = mix(with_canopy(linear, on_samples, normal, here.zw), linear, wetness);
    alpha = mix(alpha, 1.0, wetness * (1.0 - foam));
#else
    linear = with_canopy(linear, on_samples, normal, here.zw);
#endif
    return vec4(to_display(linear), alpha) * dot(weight, vec4(1.0));
}

#elif defined(DEBUG)
uniform int content;  // A PageContent.
uniform vec4 shown_weight;

vec4 page_colour(vec4 weight, vec3 normal, vec2 on_samples) {
    if (content >= 3) return vec4(dot(weight, shown_weight));
    // Green on the level, through yellow, and red where it is too steep to walk up.
    float slope = length(normal.xz) / normal.y;
    vec3 graded = slope > 1.0 ? vec3(0.85, 0.15, 0.1) : mix(vec3(0.1, 0.6, 0.2), vec3(0.95, 0.85, 0.1), slope);
    return vec4(content == 1 ? 0.5 + 0.5 * normal : graded * (0.7 + 0.4 * dot(normal, to_light)), 1.0) *
           dot(weight, vec4(1.0));
}

#else
vec3 colour_of(sampler2D picture, int slot) {
    return textureLod(picture, near_tilings[slot].xz + on_target * page_m.x * near_tilings[slot].w, lods[slot].x).rgb;
}

vec4 page_colour(vec4 weight, vec3 normal, vec2 on_samples) {
    vec3 blend = weight.r * colour_of(colours[0], 0) + weight.g * colour_of(colours[1], 1);
#ifdef FOUR_MATERIALS
    blend += weight.b * colour_of(colours[2], 2) + weight.a * colour_of(colours[3], 3);
#endif
    return vec4(blend * (ambient_up + light_colour * max(0.0, dot(normal, to_light))), 1.0);
}
#endif

void main() {
    vec2 on_samples = to_samples.xy + on_target * to_samples.zw;
    colour =
        page_colour(texture(weights, on_samples), normalize(texture(normals, on_samples).xyz * 2.0 - 1.0), on_samples);
}
