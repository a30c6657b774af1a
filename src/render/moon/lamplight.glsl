// The light of lamps on regolith. Needs hapke.glsl.

// In the planet's axes.
struct Material {
  vec3 normal;
  vec3 to_eye;
};

struct Response {
  vec3 matte;
  vec3 glossy;
};

Response response_to(Material material, vec3 to_light, float radius) {
  return Response(vec3(rough_response(material.normal, to_light, material.to_eye)), vec3(0.0));
}

#include "render/lights/lamps.glsl"
