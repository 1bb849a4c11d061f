#version 330

uniform mat4 camera;
uniform mat4 parts[4];  // The body, the head, the left eye and the right eye, each into the camera's space.

in vec3 position;
in vec3 normal;
in vec2 coordinates;
in vec4 colour;
in vec4 follows;

out vec3 facing;
out vec2 at;
out vec4 tint;

void main() {
    mat4 moved = follows.x * parts[0] + follows.y * parts[1] + follows.z * parts[2] + follows.w * parts[3];
    gl_Position = camera * moved * vec4(position, 1.0);
    facing = mat3(moved) * normal;
    at = coordinates;
    tint = colour;
}
