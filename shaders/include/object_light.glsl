// Light and haze on an object, worked out at its vertices. A pixel is then its picture times `shade`, plus `haze`.
#include "air.glsl"

out vec3 shade, haze;

// `lit` is the shares of the sun and of the sky that reach it.
void light_object(vec3 position, vec3 normal, vec3 tint, vec2 lit) {
    // The light wraps round, as it does through leaves.
    float cosine = max(0.0, 0.2 + 0.8 * dot(normal, to_light));
    vec3 light = lit.y * mix(ambient_side, ambient_up, 0.6 + 0.4 * normal.y) + 0.85 * lit.x * cosine * light_colour;
    // The picture is sRGB, so the light is taken through the display's curve as if it fell on a middling grey.
    const float grey = 0.2, grey_on_display = 0.481;
    vec4 air = haze_at(position, length(position));
    shade = tint * to_display(grey * light) / grey_on_display * air.a;
    haze = air.rgb;
}
