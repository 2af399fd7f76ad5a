#version 330 core

in vec3 blade_colour;
out vec4 colour;

void main() {
    colour = vec4(blade_colour, 1.0);
}
