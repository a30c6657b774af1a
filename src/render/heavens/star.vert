#version 450
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#include "render/heavens/beyond.glsl"

layout(push_constant) uniform Stars {
  // Of the film, in pixels.
  vec2 size;
  bool is_picture;
} stars;

layout(location = 0) in vec3 direction;
// The radiance of one pixel that had all of its light, above the air.
layout(location = 1) in vec3 light;

// From the star, in widths of the sprite's spline.
layout(location = 0) out vec2 place;
layout(location = 1) flat out vec3 radiance;
layout(location = 2) flat out vec3 background;

void main() {
  radiance = light * share_reaching_eye(direction);
  float width = 1.0;
  if (stars.is_picture) {
    // What is too bright for a pixel is shown by size.
    radiance *= compression(radiance, 40.0);
    width = pow(1.0 + peak_of(radiance) / 1.5, 0.2);
    radiance /= width * width;
  }
  background = linear_output ? vec3(0.0) : sky_behind(direction);
  // Half a pixel more, so that the last pixels have all their samples.
  place = square_corner(gl_VertexIndex) * 2.5;
  gl_Position = clip_of_sky(direction);
  gl_Position.xy += place * width * 2.0 / stars.size * gl_Position.w;
}
