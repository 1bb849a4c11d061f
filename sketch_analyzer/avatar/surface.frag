#version 330

uniform sampler2D picture;
uniform vec4 base;
uniform vec3 glow;
uniform float cutoff;  // Below this alpha nothing is drawn.
uniform float blends;  // 1 if alpha shows what is behind, else 0.
uniform float shading;  // From 0, for flat colour, to 1.
uniform float gloss;

in vec3 facing;
in vec2 at;
in vec4 tint;

out vec4 pixel;

const vec3 KEY = normalize(vec3(-0.45, 0.5, 0.75));
const vec3 FILL = normalize(vec3(0.8, -0.05, 0.55));
const vec3 HIGHLIGHT = normalize(KEY + vec3(0.0, 0.0, 1.0));

void main() {
    vec4 texel = texture(picture, at);
    float alpha = texel.a * base.a * tint.a;
    if (alpha < cutoff) discard;
    vec3 n = normalize(gl_FrontFacing ? facing : -facing);
    vec3 light = vec3(0.2, 0.2, 0.23) + 0.07 * n.y
        + vec3(0.85, 0.8, 0.74) * max(dot(n, KEY) * 0.9 + 0.1, 0.0)
        + vec3(0.22, 0.25, 0.3) * max(dot(n, FILL), 0.0);
    float shine = gloss * pow(max(dot(n, HIGHLIGHT), 0.0), 12.0 + 90.0 * gloss);
    // A square and its root stand in for sRGB's curve: they cost far less where there is no graphics card.
    vec3 lit = texel.rgb * texel.rgb * base.rgb * tint.rgb * mix(vec3(1.0), light, shading);
    pixel = vec4(sqrt(lit + 0.35 * shading * shine + glow), mix(1.0, alpha, blends));
}
