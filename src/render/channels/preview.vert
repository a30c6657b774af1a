#version 450

// Where a place of a projector's raster falls in the preview, and that place.
layout(location = 0) in vec4 places;
layout(location = 0) out vec2 place;

void main() {
  place = places.zw;
  gl_Position = vec4(2.0 * places.xy - 1.0, 0.0, 1.0);
}
