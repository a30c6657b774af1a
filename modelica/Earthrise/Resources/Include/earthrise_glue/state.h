/* What is kept between calls, and how a call fails. */

typedef struct {
  double x, y, z;
} erm_vector;

static inline erm_vector erm_vector_of(const double* it) { return (erm_vector){it[0], it[1], it[2]}; }
static inline double erm_dot(erm_vector a, erm_vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double erm_length(erm_vector a) { return sqrt(erm_dot(a, a)); }
static inline erm_vector erm_times(double k, erm_vector a) { return (erm_vector){k * a.x, k * a.y, k * a.z}; }
/* a + k b */
static inline erm_vector erm_plus(erm_vector a, double k, erm_vector b) {
  return (erm_vector){a.x + k * b.x, a.y + k * b.y, a.z + k * b.z};
}
static inline erm_vector erm_cross(erm_vector a, erm_vector b) {
  return (erm_vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
/* Zero stays zero. */
static inline erm_vector erm_unit(erm_vector a) { return erm_times(1 / fmax(erm_length(a), 1e-300), a); }
static inline void erm_store(erm_vector it, double* to) {
  to[0] = it.x;
  to[1] = it.y;
  to[2] = it.z;
}

/* An origin and three axes, in a parent's. */
typedef struct {
  erm_vector at, x, y, z;
} erm_frame;

static inline erm_vector erm_turned(const erm_frame* by, erm_vector it) {
  return erm_plus(erm_plus(erm_times(it.x, by->x), it.y, by->y), it.z, by->z);
}
static inline erm_frame erm_within(const erm_frame* outer, const erm_frame* it) {
  return (erm_frame){erm_plus(outer->at, 1, erm_turned(outer, it->at)), erm_turned(outer, it->x),
                     erm_turned(outer, it->y), erm_turned(outer, it->z)};
}

/* A word of a command, with either text or numbers. */
typedef struct erm_word {
  struct erm_word* next;
  char* key;
  char* text;
  double* numbers;
  size_t count;
  int is_file, is_unsent;
} erm_word;

enum { ERM_MOST_RAYS = 3 };

typedef struct {
  erm_vector centre, axle, velocity;
  double radius, period;
  /* Where its next swept test starts: on the free side of whatever it has run into. */
  erm_vector anchor;
  int has_anchor;
} erm_wheel;

/* One command that a block keeps up to date: mostly an entity. One with no words is never sent. */
typedef struct {
  struct erm_link* link;
  char *kind, *block, *name;
  int is_on, rank, id;
  erm_word* words;
  /* Those of the last `erm_changed`. */
  double* causes;

  erm_frame frame, mount, heading, sent;
  double shift;
  /* `repeats` counts the samples running at which it was sent the same pose. */
  int is_placed, repeats;

  enum { ERM_ASKS_NOTHING, ERM_ASKS_RAY, ERM_ASKS_WHEEL, ERM_ASKS_SIGNAL } asks;
  er_ray rays[ERM_MOST_RAYS];
  size_t ray_count;
  double reach;
  erm_wheel wheel;
  er_hit answer;
  double answered_at;
  /* The value of the signal that it names. */
  double reading;
} erm_thing;

typedef struct erm_link {
  /* Null if the world is off, the run is over, or the viewer has gone. */
  er_client* client;
  int is_real_time, sends_files, is_open, is_due, is_saving;
  double time, speed;
  /* Once the viewer has gone: the wall clock's seconds at time 0. */
  double wall_at_zero;
  int is_lost;
  char *recording, *video;
  int video_width, video_height;
  double fps;

  erm_thing** things;
  size_t count;
  er_ray* rays;
  er_hit* hits;
  char failure[1024];
} erm_link;

static inline void* erm_resized(void* memory, size_t bytes) {
  memory = realloc(memory, bytes > 0 ? bytes : 1);
  if (memory == NULL) ModelicaError("Earthrise: there is no memory left.");
  return memory;
}

static inline void* erm_zeroed(size_t bytes) { return memset(erm_resized(NULL, bytes), 0, bytes); }
static inline char* erm_copy(const char* text) { return strcpy((char*)erm_zeroed(strlen(text) + 1), text); }
static inline int erm_same(const char* a, const char* b) { return strcmp(a, b) == 0; }

static inline void erm_hang_up(erm_link* link) {
  er_free(link->client);
  link->client = NULL;
}

/* After a failure, the run is saved as far as it got. */
static inline void erm_save_and_hang_up(erm_link* link) {
  const char* const paths[] = {link->recording, link->video};
  for (size_t n = 0; n < 2 && link->client != NULL && link->is_open && !link->is_saving; ++n) {
    if (*paths[n] != '\0' &&
        er_save(link->client, paths[n], link->video_width, link->video_height, link->fps) < 0)
      ModelicaFormatWarning("Earthrise: %s", er_error(link->client));
  }
  erm_hang_up(link);
}

/* Ends the run. `erm_end` raises the first failure, since a tool cannot take an error everywhere. */
static inline void erm_fail(erm_link* link, const char* block, const char* why) {
  if (link->failure[0] == '\0')
    snprintf(link->failure, sizeof link->failure, "Earthrise: %s%s%s", block, *block ? ": " : "", why);
  erm_save_and_hang_up(link);
}

static inline int erm_require(const erm_thing* thing, int holds, const char* why) {
  if (!holds && thing->is_on) erm_fail(thing->link, thing->block, why);
  return holds;
}

static inline int erm_is_live(const erm_thing* thing) { return thing->is_on && thing->link->client != NULL; }
