// How the Moon's ground returns light: the twin of terrain/moonscape/regolith.h, which explains it. Needs view.glsl.

const float hapke_scattering = 0.32357;
const float hapke_slope = 0.4327386;
const float mean_facet = 0.793475;

float tangent_of_half(float cosine) { return sqrt((1.0 - cosine) / max(1.0 + cosine, 1e-12)); }

// Two lobes of Henyey and Greenstein's, with the surge. A cosine could not tell the phase angles within that.
float scattered_once(float half_sine) {
  const float width = 0.23955;
  const float backwards = 0.30452;
  float cos_phase = 1.0 - 2.0 * half_sine * half_sine;
  vec2 lobes = inversesqrt(1.0 + width * width + vec2(-2.0, 2.0) * (width * cos_phase));
  float half_tangent = half_sine * inversesqrt(max(1.0 - half_sine * half_sine, 1e-12));
  return dot(lobes * lobes * lobes, vec2(1.0 + backwards, 1.0 - backwards) * (0.5 - 0.5 * width * width)) *
         (1.0 + 1.80238 * 0.07145 / (0.07145 + half_tangent));
}

// Chandrasekhar's H.
vec2 multiplied(vec2 cosines) {
  const float diffusive = 0.0974216;
  vec2 x = cosines / 1.440478;
  return 1.0 / (1.0 - hapke_scattering * x * (diffusive + (0.5 - diffusive * x) * log(1.0 + 1.0 / x)));
}

// Hapke 2012. Pairs hold the higher of the two ways first.
float hapke_response(float cos_light, float cos_eye, float half_sine) {
  bool is_light_higher = cos_light >= cos_eye;
  vec2 cosines = clamp(is_light_higher ? vec2(cos_light, cos_eye) : vec2(cos_eye, cos_light), 1e-4, 1.0);
  vec2 sines = sqrt(1.0 - cosines * cosines);
  vec2 steep = min(cosines / (hapke_slope * sines + 1e-9), 13.0);
  vec2 first = exp(-2.0 / pi * steep);
  vec2 second = exp(-steep * steep / pi);
  vec2 alone = cosines + sines * hapke_slope * second / (2.0 - first);

  float cos_apart = clamp((1.0 - 2.0 * half_sine * half_sine - cosines.x * cosines.y) / (sines.x * sines.y + 1e-9), -1.0, 1.0);
  float parted = (0.5 - 0.5 * cos_apart) * second.x;
  float lean = hapke_slope / (2.0 - first.y - acos(cos_apart) / pi * first.x);
  vec2 leaning = max(cosines + sines * lean * vec2(cos_apart * second.y + parted, second.y - parted), 1e-6);
  float hidden = exp(-min(2.0 * tangent_of_half(cos_apart), 60.0));
  vec2 many = multiplied(mean_facet * leaning);
  return max(cos_light, 0.0) * leaning.x * leaning.y * (scattered_once(half_sine) + many.x * many.y - 1.0) /
         (2.31707 * pi * (leaning.x + leaning.y) * alone.x * alone.y * mix(1.0, cosines.x / alone.x, hidden));
}

// By the ground's own law, as are those below.
float regolith_response(vec3 normal, vec3 to_light, vec3 to_eye) {
  float cos_light = dot(normal, to_light);
  if (view.is_matte) return max(cos_light, 0.0) / pi;
  return hapke_response(cos_light, max(dot(normal, to_eye), 1e-3), min(0.5 * distance(to_light, to_eye), 1.0));
}

vec4 rough_responses(vec4 cos_light, float cos_eye, vec4 half_sine) {
  cos_light = max(cos_light, 0.0);
  vec4 cosines = cos_light + max(cos_eye, 0.02);
  vec4 squared = half_sine * half_sine;
  vec4 gain = max(0.3638 + 0.0178 / (half_sine + 0.0731) + half_sine * (0.0975 * cosines - 0.3823), 0.0) /
              (cosines + 1.8789 * half_sine - squared * (1.4316 + 0.1739 * squared * squared));
  return cos_light * (view.is_matte ? vec4(1.0 / pi) : gain);
}

float rough_response(vec3 normal, vec3 to_light, vec3 to_eye) {
  return rough_responses(vec4(dot(normal, to_light)), dot(normal, to_eye), vec4(min(0.5 * distance(to_light, to_eye), 1.0))).x;
}
