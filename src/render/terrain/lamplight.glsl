// The light of lamps on the ground. Needs setting.glsl, reflection.glsl and ground.glsl.

// In the planet's axes.
struct Material {
  vec3 normal;
  // What fine detail adds to the normal.
  vec3 grain;
  vec3 waves;
  vec3 to_eye;
};

// Of white ground, and of water.
struct Response {
  vec3 matte;
  vec3 glossy;
};

// Lamps are low, and a grazing light would turn the grain to black and white.
Response response_to(Material material, vec3 to_light, float radius) {
  float cosine = max(dot(material.normal, to_light), 0.0);
  return Response(vec3(cosine * max(1.0 + dot(material.grain, to_light), 0.0) / pi),
                  air_per_pixel ? highlight(material.waves, material.to_eye, to_light, 0.17, vec3(0.02)) : vec3(0.0));
}

#include "render/lights/lamps.glsl"

// Before the haze dims it.
vec3 lamplit_radiance(Ground ground, float mirroring, vec3 offset, mat3 frame) {
  if (!with_local_lights && !with_directional_lights && !with_beams) return vec3(0.0);
  vec3 slope = vec3(ground.tilt, sqrt(max(1.0 - dot(ground.tilt, ground.tilt), 0.0)));
  Material material =
      Material(frame * slope, frame * (ground.normal - slope),
               frame * normalize(vec3(0.16 * ground.ripples, 1.0)), normalize(-offset));
  Response lit = lamplight(material, offset, frame[2]);
  return ground.albedo * lit.matte + mirroring * lit.glossy;
}
