#version 330 core
// Blends four materials by their splat weights and lights the result. Further passes add further materials.

uniform sampler2D materials[4], mottle[2];
uniform sampler2D weights, normals;

// Each takes page coordinates to a texture's: an offset in xy and a scale in zw.
uniform vec4 to_material[4], to_samples, to_mottle[2];

uniform vec4 mottles[4];
uniform vec3 to_sun, sun, ambient_up, ambient_side;
uniform float light_curve;

in vec2 on_page;

out vec4 colour;

vec4 fetch(sampler2D image, vec4 mapping) {
    return texture(image, mapping.xy + on_page * mapping.zw);
}

vec3 albedo() {
    vec4 weight = fetch(weights, to_samples);
    vec3 blend =
        weight.r * fetch(materials[0], to_material[0]).rgb + weight.g * fetch(materials[1], to_material[1]).rgb;
#ifdef FOUR_MATERIALS
    blend += weight.b * fetch(materials[2], to_material[2]).rgb + weight.a * fetch(materials[3], to_material[3]).rgb;
#endif

    // Two noises, each at two scales: one shifts the hue as the material says, and one the brightness.
    vec2 drift = fetch(mottle[0], to_mottle[0]).rg + fetch(mottle[1], to_mottle[1]).gr - 1.0;
    vec3 reach = (mat4(mottles[0], mottles[1], mottles[2], mottles[3]) * weight).rgb;
    return blend * (1.0 + reach * drift.x + reach.g * drift.y);
}

vec3 light() {
    vec3 normal = normalize(fetch(normals, to_samples).xyz * 2.0 - 1.0);
    vec3 ambient = mix(ambient_side, ambient_up, normal.y);
    vec3 linear = ambient + sun * max(0.0, dot(normal, to_sun));
    return mix(linear, sqrt(linear), light_curve);
}

#ifdef DEBUG
uniform int content;  // A PageContent.
uniform vec4 shown_weight;

vec3 debug_colour() {
    vec3 stored = fetch(normals, to_samples).xyz;
    if (content == 1) return stored;
    if (content >= 3) return vec3(dot(fetch(weights, to_samples), shown_weight));
    // Green on the level, through yellow, and red where it is too steep to walk up.
    vec3 normal = stored * 2.0 - 1.0;
    float slope = length(normal.xz) / normal.y;
    return (slope > 1.0 ? vec3(0.85, 0.15, 0.1) : mix(vec3(0.1, 0.6, 0.2), vec3(0.95, 0.85, 0.1), slope)) * light();
}
#endif

void main() {
#ifdef DEBUG
    colour = vec4(debug_colour(), 1.0);
#else
    colour = vec4(albedo() * light(), 1.0);
#endif
}
