// The twin of Disc in discs.h, which explains it.

layout(push_constant) uniform Disc {
  vec4 planet_from_disc;
  vec4 globe_from_disc;
  vec3 sunlit;
  float tan_radius;
  vec3 eclipsed;
  float reach;
  vec3 shine;
  int samples;
  vec3 to_sun;
  float mipmap;
  vec3 shadow;
  float umbra;
  float penumbra;
  bool is_picture;
} disc;

// Along the disc's axes. A place is measured in radii from its centre.
vec3 ray_to(vec2 place) { return normalize(vec3(place * disc.tan_radius, -1.0)); }

// From -0.5 to 0.5 across a pixel.
vec2 sample_in_pixel(int index) {
  return (vec2(index % disc.samples, index / disc.samples) + 0.5) / float(disc.samples) - 0.5;
}

// Of a sample of this width, whose centre lies `inside` an edge.
float covered_share(float inside, float width) { return clamp(inside / width + 0.5, 0.0, 1.0); }

// A picture cannot show a disc's markings at the brightness that they have.
vec3 shown(vec3 light, float ceiling) { return disc.is_picture ? light * compression(light, ceiling) : light; }
