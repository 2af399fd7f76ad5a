// Where a direction lies in a panorama, which runs from the zenith to the nadir with north in its middle.
vec2 on_panorama(vec3 direction) {
    // The picture tiles both ways, so its top row must not be filtered with its bottom one.
    return vec2(0.5 + atan(direction.x, -direction.z) / turn, max(0.02, 2.0 * acos(min(direction.y, 1.0)) / turn));
}

// A panorama knows no night, so it is dimmed.
float panorama_brightness() {
    return mix(0.12, 1.0, sqrt(day));
}
