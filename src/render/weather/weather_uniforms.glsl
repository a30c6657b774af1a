// The parts of the view's uniforms that tell of the weather and the sea; weather_uniforms.h is the twin.
// Metres, with heights above sea level.

// Of cloud, fog or dust.
struct Layer {
  // To the noise's own coordinates, for its widest scale.
  mat3x4 noise_from_offset;
  float base;
  float top;
  // The base, unless it fills the valleys too.
  float floor;
  float extinction;
  // It is where the noise exceeds the threshold, which rises by `taper` towards its top.
  float threshold;
  float taper;
  // Metres: for each unit of that noise, of billows, of the hollows in its top, and over which it thickens.
  float scale;
  float billows;
  float hollows;
  float edge;
  float cover;
  float optical_depth;
  vec3 albedo;
  float town_glow;
  // What it adds to the three shares of features::Overcast.
  vec3 shade;
  // Its cover, unless its shadow is drawn in patches.
  float even_cover;
  float per_thickness;
};

struct Weather {
  // Of a flash of lightning, and its exposed intensity for each square kilometre of distance.
  vec3 flash_offset;
  float eye_height;
  vec3 flash;
  int layer_count;
  // Plain fog: its exposed radiance, and its share for each metre beyond its start.
  vec3 fog_radiance;
  float fog_start;
  float fog_slope;
  float wetness;
  float snow_cover;
  // Of the layers, for each metre.
  float extinction_at_eye;
  vec2 film_size;
  // Kilometres between which the haze does not thin out.
  vec2 mixed_air;
  // From the film's pixels to the veil's: an offset, and a scale that is 0 if there is no veil.
  vec3 to_veil;
  int patchy_count;
  // The highest is first. Those past the count shade nothing.
  Layer layers[6];
  // Copies of those whose shadows are drawn in patches.
  Layer patchy[2];
};

struct Sea {
  vec3 north;
  float tide;
  vec3 east;
  // Significant. It is negative if the sea is calm.
  float height;
  // The eye's place in each cascade's square.
  vec4 northings;
  vec4 eastings;
  // The wave vector in turns, the phase at the eye, and the amplitude.
  vec4 trains[4];
  float peak_length;
  // The share that foam covers.
  float whitecaps;
  // Metres between vertices, for each metre from the eye.
  float vertex_angle;
  // From 0 to 1, in some seconds.
  float surge;
};
