// Wheel tracks. They shade the ground, and do not move it. Needs soil.glsl.

// A straight piece of a pair; the twin of RutPiece in ruts.h.
struct RutPiece {
  vec3 start;
  float extent;
  vec3 way;
  float travelled;
  float half_gauge;
  float half_width;
  float climb;
  float leeway;
};

// The first is none.
layout(binding = 24, std430) readonly buffer Ruts { RutPiece rut_pieces[]; };

struct Rut {
  // Half widths from its middle, towards `aside`, and metres along it.
  vec2 place;
  float half_width;
  vec3 way;
  vec3 aside;
};

// The last that was made, of those near a point.
Rut rut_at(vec3 offset, vec3 up, float pixel) {
  const float mitre = 0.08;
  Rut rut = Rut(vec2(1e4, 0.0), 0.1, vec3(0.0), vec3(0.0));
  for (int i = 1; i < rut_pieces.length(); ++i) {
    RutPiece piece = rut_pieces[i];
    vec3 aside = cross(up, piece.way);
    vec3 away = offset - piece.start;
    float along = dot(away, cross(aside, up));
    float across = dot(away, aside);
    float from_middle = (across - sign(across) * piece.half_gauge) / piece.half_width;
    bool is_on = along > -mitre && along < piece.extent + mitre && abs(dot(away, up) - piece.climb * along) < piece.leeway;
    if (is_on && abs(from_middle) < min(max(abs(rut.place.x), 1.0), 2.0 + pixel / piece.half_width))
      rut = Rut(vec2(from_middle, piece.travelled + along), piece.half_width, piece.way, aside);
  }
  return rut;
}

// Presses the soil, tilts the normal, and returns the share of the key light that the rut's wall leaves. `pixel` is
// in metres; the rest is in the tangent frame.
float press_rut(Rut rut, mat3 frame, float pixel, vec3 to_key, inout Soil soil, inout vec3 normal) {
  const float depth = 0.02;
  const float tread = 0.11;
  vec2 aside = (rut.aside * frame).xy;
  vec2 way = (rut.way * frame).xy;
  float out_of_middle = abs(rut.place.x);
  float blur = 0.12 + 0.7 * pixel / rut.half_width;
  float edge = out_of_middle + 0.35 * soil.tone;
  float inside = (1.0 - smoothstep(1.0 - blur, 1.0 + blur, edge)) / max(blur, 1.0);
  float sharp = 1.0 - smoothstep(0.3, 1.2, blur);
  float wall = 0.55 * max(1.0 - abs(edge - 1.0) / 0.22, 0.0) - 0.16 * max(1.0 - abs(edge - 1.55) / 0.4, 0.0);
  float ridges = 0.42 * inside * (1.0 - smoothstep(0.15 * tread, 0.5 * tread, pixel)) *
                 sin(2.0 * pi * fract((rut.place.y + 0.7 * out_of_middle * rut.half_width) / tread));

  float to_wall = (1.0 - rut.place.x * sign(dot(aside, to_key.xy))) * rut.half_width;
  float shaded = min(depth * abs(dot(aside, to_key.xy)) / max(dot(normal, to_key), 0.01), 2.0 * rut.half_width);
  float lit = mix(1.0 - shaded / (2.0 * rut.half_width), smoothstep(-0.02, 0.02, to_wall - shaded + 0.1 * soil.skyline.z), sharp);
  normal = normalize(normal - vec3(aside * (sign(rut.place.x) * (wall * sharp + 0.5 * ridges)) + way * ridges, 0.0));
  soil.skyline *= 1.0 - 0.5 * inside;
  soil.variance *= (1.0 - 0.5 * inside) * (1.0 - 0.5 * inside);
  soil.tone -= 0.5 * inside;
  return mix(1.0, 0.15 + 0.85 * lit, inside);
}
