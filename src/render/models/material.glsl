// How an entity's surface returns light. Needs view.glsl.
#include "render/shading/reflection.glsl"

// As reflection_table.h describes it.
layout(binding = 7) uniform sampler2D reflection_table;

struct Material {
  vec3 normal;
  vec3 to_eye;
  // The shares of even light that it returns: from beneath the surface, and by the glossy lobe.
  vec3 matte;
  vec3 glossy;
  vec3 head_on;
  // Makes up for the light that bounces between facets before it leaves (Turquin 2019).
  vec3 boost;
  float alpha;
};

// The matte part gets what the gloss leaves, so no light is made or lost.
Material material_of(vec3 colour, float metallic, float roughness, vec3 specular, vec3 normal, vec3 to_eye) {
  roughness = clamp(roughness, 0.08, 1.0);
  vec2 shares = textureLod(reflection_table, (vec2(dot(normal, to_eye), roughness) * 31.0 + 0.5) / 32.0, 0.0).xy;
  vec3 head_on = mix(min(0.04 * specular, 1.0), colour, metallic);
  vec3 boost = 1.0 + head_on * (1.0 / (shares.x + shares.y) - 1.0);
  vec3 glossy = (head_on * shares.x + clamp(50.0 * head_on.g, 0.0, 1.0) * shares.y) * boost;
  return Material(normal, to_eye, colour * (1.0 - metallic) * (1.0 - glossy), glossy, head_on, boost,
                  roughness * roughness);
}

// The radiance for each unit of illuminance square to a light, in its matte and its glossy part.
struct Response {
  vec3 matte;
  vec3 glossy;
};

// `radius` is the light's, in radians; it widens the lobe.
Response response_to(Material material, vec3 to_light, float radius) {
  float alpha = sqrt(material.alpha * material.alpha + 0.25 * radius * radius);
  return Response(material.matte * (max(dot(material.normal, to_light), 0.0) / pi),
                  highlight(material.normal, material.to_eye, to_light, min(alpha, 1.0), material.head_on) *
                      material.boost);
}
