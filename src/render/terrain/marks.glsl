// What lies on the ground near the eye; the twin of GroundMarks in ground_marks.h.

struct RunwayMark {
  // Each gives metres from an offset and 1: along it from its first end, and to the right of its middle.
  vec4 along;
  vec4 right;
  vec3 albedo;
  // 0 if it is not paved.
  float painted;
  vec2 size;
  // For each end: metres to its threshold, and from there to the aiming point; then the three signs of its
  // designator, in bytes.
  vec2 displaced;
  vec2 aims;
  uvec2 signs;
};

struct WakePiece {
  // On the sea's chart, the younger first.
  vec4 ends;
  // For both: metres behind the bow, and shares of the wake's life.
  vec4 behind_and_ages;
  vec4 hull_and_speed;
};

layout(binding = 24, std430) readonly buffer Marks {
  int runway_count;
  int wake_count;
  RunwayMark runways[16];
  WakePiece wakes[64];
} marks;
