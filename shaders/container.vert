#version 330 core
// The container's walls, floor and dome. They lie at the greatest depth, behind all land.

layout(location = 0) in vec3 position;

uniform mat4 model_to_eye, eye_to_clip;

out vec3 from_eye;

void main() {
    from_eye = (model_to_eye * vec4(position, 1.0)).xyz;
    gl_Position = (eye_to_clip * vec4(from_eye, 1.0)).xyww;
}
