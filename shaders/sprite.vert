#version 330 core
#extension GL_GOOGLE_include_directive : require
// A distant object: a flat picture that turns to face the eye.

#include "include/object_light.glsl"

// Of a SpriteVertex.
layout(location = 0) in vec4 foot_and_layer;
layout(location = 1) in vec4 corner;
layout(location = 2) in vec4 picture_and_range;
layout(location = 3) in vec3 tint;
layout(location = 4) in vec2 lit;

uniform vec4 thicket;  // Its corner, and how far it has grown since it appeared.

out vec2 on_picture;
flat out float layer;
#ifdef DISSOLVING
flat out vec2 dissolve;
#endif

const float views = 8.0;

// From 0 to 1 over this last share of the way to `end_m`.
float nearing(float end_m, float share, float distance_m) {
    return clamp(1.0 + (distance_m / end_m - 1.0) / share, 0.0, 1.0);
}

void main() {
    vec3 foot = thicket.xyz + foot_and_layer.xyz;
    float distance_m = distance(foot, chooser);
    float size = thicket.w * (1.0 - nearing(picture_and_range.w, 0.2, distance_m));
#ifdef DISSOLVING
    // Its mesh has the other pixels.
    dissolve = vec2(0.0, nearing(picture_and_range.z, 0.1, distance_m));
    size *= sign(dissolve.y);
#else
    size *= nearing(picture_and_range.z, 0.2, distance_m);
#endif

    // From above, it leans back, and shortens to the width of its crown.
    vec3 middle = foot + vec3(0.0, size * corner.z, 0.0);
    vec3 to_eye = normalize(vec3(-middle.x, max(-middle.y, 0.0), -middle.z));
    vec3 right = normalize(vec3(to_eye.z + 1e-6, 0.0, -to_eye.x)), up = cross(to_eye, right);
    vec2 side = sign(corner.xy);
    float rise_m = mix(corner.y, side.y * min(abs(corner.x), abs(corner.y)), to_eye.y * to_eye.y);
    vec3 position = middle + size * (corner.x * right + rise_m * up);

    // Its normals bulge, like a crown's.
    light_object(position, normalize(0.8 * to_eye + 0.8 * side.x * right + vec3(0.0, 0.5 + 0.2 * side.y, 0.0)), tint,
                 lit);
    on_picture = picture_and_range.xy;
    if (corner.w >= 0.0)
        on_picture.x += mod(round(views * (corner.w - atan(to_eye.x, to_eye.z) / turn)), views) / views;
    layer = foot_and_layer.w;
    gl_Position = eye_to_clip * vec4(position, 1.0);
}
