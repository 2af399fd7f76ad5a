// What water does to the colour of its bed. Its surface is left to water.frag, since that depends on the eye.

uniform sampler2D water_tint, flow;

// How much of the texel is water. The rest makes a soft shore.
float wetness_at(float depth_m) {
    return smoothstep(0.0, 0.1, depth_m);
}

vec3 under_water(vec3 bed, vec3 light, float depth_m, vec2 place_m) {
    // A river narrower than a sample is only just above the ground, and must still look deep.
    float path_m = max(depth_m, 0.0) + 0.25 * max(page_m.y - 0.5, 0.0) * wetness_at(depth_m);
    path_m = mix(path_m, 0.25 * sqrt(path_m), underwater);  // A diver sees the bed through the murk instead.
    vec3 through = exp(-vec3(1.15, 0.5, 0.46) * path_m);
    vec3 tint = textureLod(water_tint, tilings[2].xz + place_m * tilings[2].w, tiling_lods.z).rgb;
    float damp = mix(1.0, 0.62, smoothstep(-0.22, -0.02, depth_m));
    // Shallows are greener, from the light that the bed sends back up.
    vec3 depths = to_linear(water_colour * tint) * light * (1.0 + vec3(0.6, 1.1, 0.35) * exp(-0.2 * path_m));
    return mix(depths, damp * bed, through);
}

// Rapids are white.
float foam_at(vec2 on_samples, float depth_m, float grain) {
    float speed = length(texture(flow, on_samples).xy - 0.502) * 2.0;
    return 0.7 * smoothstep(0.75, 1.5, speed + 0.5 * (grain - 0.8)) * wetness_at(depth_m);
}
