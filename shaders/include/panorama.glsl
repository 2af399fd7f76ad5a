// Where a direction lies in a panorama, which runs from the zenith to the nadir with north in its middle.
vec2 on_panorama(vec3 direction) {
    return vec2(0.5 + atan(direction.x, -direction.z) / turn, 2.0 * acos(clamp(direction.y, -1.0, 1.0)) / turn);
}

// A panorama knows no night, so it is dimmed.
float panorama_brightness() {
    return mix(0.12, 1.0, sqrt(day));
}
