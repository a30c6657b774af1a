#version 450
#include "render/terrain/lit_fragment.glsl"

void main() {
  Ground ground = read_ground();
  colour = finished(matte_radiance(ground, normal_of(ground.tilt)));
}
