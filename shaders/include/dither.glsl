// From 0 to 1, and evenly spread over any few pixels: Jimenez's interleaved gradient noise (2014).
float dither() {
    return fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
}

// From 0 to 1, with no pattern.
float speckle(vec3 place) {
    vec3 mixed = fract(place * vec3(0.1031, 0.1137, 0.0973));
    mixed += dot(mixed, mixed.yzx + 31.32);
    return fract((mixed.x + mixed.y) * mixed.z);
}
