// A model's vertex and its instance, as draw_list.cpp lays them out. Needs features.glsl.

// Its rows.
layout(location = 0) in mat3x4 offset_from_model;
// The bits of its clearance, then its label (in a picture, its place in EntityAir's table) and its first joint.
layout(location = 3) in uvec4 instance;
// Pairs of half floats: colour and opacity, then gloss, and 1 if that colour replaces the model's. Last, where its
// bounced light starts among the joints, or 0.
layout(location = 4) in uvec4 instance_look;
layout(location = 5) in uvec4 mesh_joints;
layout(location = 6) in vec4 mesh_weights;
layout(location = 7) in vec3 mesh_position;
layout(location = 8) in vec2 mesh_uv;
layout(location = 9) in vec4 mesh_tint;
layout(location = 10) in vec3 mesh_normal;

// Their rows. The first is the identity.
layout(binding = 24, std430) readonly buffer Joints { mat3x4 joints[]; };

mat3x4 joint(int i) { return joints[instance.w + min(instance.w, 1u) * mesh_joints[i]]; }

// Its colour and opacity.
vec4 coat_of_instance() {
  return with_looks ? vec4(unpackHalf2x16(instance_look.x), unpackHalf2x16(instance_look.y)) : vec4(1.0);
}

// By the cofactors of its rows, which suit an uneven scale too.
vec3 turned_normal(vec3 normal, mat3x4 by) {
  return normal * mat3(cross(by[1].xyz, by[2].xyz), cross(by[2].xyz, by[0].xyz), cross(by[0].xyz, by[1].xyz));
}

struct Posed {
  vec3 offset;
  vec3 normal;
};

Posed posed_vertex() {
  vec3 position = mesh_position;
  vec3 normal = mesh_normal;
  if (with_joints) {
    mat3x4 moved = joint(0) * mesh_weights.x;
    if (with_skins && mesh_weights.x < 1.0)
      moved += joint(1) * mesh_weights.y + joint(2) * mesh_weights.z + joint(3) * mesh_weights.w;
    position = vec4(position, 1.0) * moved;
    normal = turned_normal(normal, moved);
  }
  normal = with_looks ? turned_normal(normal, offset_from_model) : normal * mat3(offset_from_model);
  return Posed(vec4(position, 1.0) * offset_from_model, normalize(normal));
}
