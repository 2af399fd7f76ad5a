// The overlays that are drawn onto the land. Only the DEBUG variant of the terrain shader holds them.

uniform bool show_levels, show_tiles, show_pages, show_contours, show_overdraw, show_wire;
uniform float patch_level, contour_m;

in vec3 debug_place;  // The share of the way across the tile in xy, and the height in metres.

// 1 on the lines where `value` is a whole number, and 0 a pixel away.
float line_at_integers(float value) {
    return 1.0 - min(1.0, abs(fract(value + 0.5) - 0.5) / max(fwidth(value), 1e-6));
}

vec3 level_colour() {
    return 0.55 + 0.45 * cos(patch_level * 1.9 + vec3(0.0, 2.1, 4.2));
}

vec3 with_overlays(vec3 land, vec2 page_place) {
    if (show_overdraw) return vec3(0.34, 0.15, 0.07);  // Layers add up, from dark red to white.
    if (show_wire) return vec3(0.03);
    if (show_levels) land = level_colour() * (0.3 + dot(land, vec3(0.4)));
    if (show_contours) {
        float contours = debug_place.z / contour_m;
        // Lines that crowd closer than a few pixels would only be moire.
        float room = 1.0 - smoothstep(0.1, 0.3, fwidth(contours));
        land = mix(land, vec3(0.3, 0.12, 0.0),
                   max(0.6 * room * line_at_integers(contours), line_at_integers(contours / 10.0)));
    }
    if (show_pages) {
        vec2 across = (page_place * 136.0 - 4.0) / 128.0;  // Less the page's border.
        land = mix(land, level_colour(), max(line_at_integers(across.x), line_at_integers(across.y)));
    }
    if (show_tiles)
        land = mix(land, vec3(1.0, 0.9, 0.1), max(line_at_integers(debug_place.x), line_at_integers(debug_place.y)));
    return land;
}
