#version 330 core
// One triangle that covers the page.

out vec2 on_page;

void main() {
    on_page = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(on_page * 2.0 - 1.0, 0.0, 1.0);
}
