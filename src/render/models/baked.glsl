// The bounced light of a vertex. Needs instance.glsl and mesh.glsl.

// Half floats, as bounce/vertex_light.cpp packs them. They mean nothing unless the model is a lit one.
layout(location = 11) in uvec4 baked_front;
layout(location = 12) in uvec4 baked_back;

// How far the light in its vertices and that of its probes have faded in, and 1 if it is baked. As draw_list.cpp lays
// them out, this comes first; then the rows of the probes' grid; then the probes.
vec3 bounce_of_instance() { return instance_look.w == 0u ? vec3(0.0) : joints[instance_look.w][0].xyz; }

// As bounce::VertexLight has them, but that the lamps' share is 2 unless it is baked.
void read_baked_light(out vec4 lamps_and_openness, out vec4 key_and_lamp_share) {
  vec3 bounce = bounce_of_instance();
  uvec4 bits = mesh.is_back ? baked_back : baked_front;
  lamps_and_openness = vec4(0.0, 0.0, 0.0, 1.0);
  key_and_lamp_share = vec4(0.0, 0.0, 0.0, 2.0);
  if (bounce.x > 0.0)
    lamps_and_openness = mix(lamps_and_openness, vec4(unpackHalf2x16(bits.x), unpackHalf2x16(bits.y)), bounce.x);
  if (bounce.z > 0.0) key_and_lamp_share = vec4(unpackHalf2x16(bits.z), unpackHalf2x16(bits.w));
}

// Between the eight nearest of bounce::GroundLight's probes.
mat3x4 ground_probe_at(vec3 offset) {
  const ivec3 side = ivec3(5, 5, 3);
  mat3x4 sum = mat3x4(0.0);
  if (bounce_of_instance().y == 0.0) return sum;
  vec3 place = clamp(vec4(offset, 1.0) * joints[instance_look.w + 1u], vec3(0.0), vec3(side - 1));
  ivec3 first = min(ivec3(place), side - 2);
  for (int i = 0; i < 8; ++i) {
    ivec3 at = first + ivec3(i & 1, i >> 1 & 1, i >> 2);
    vec3 weights = 1.0 - abs(place - vec3(at));
    sum += joints[instance_look.w + uint(2 + at.x + side.x * (at.y + side.y * at.z))] * (weights.x * weights.y * weights.z);
  }
  return sum;
}
