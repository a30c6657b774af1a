/* Paths that blocks move along. They need no viewer. */

/* `table` has a row of x, y, z, a quaternion and a speed for each point. */
static inline void* erm_new_path(const char* block, const char* type, int is_closed, int loops, double radius, const double* up,
                                 const double* table, size_t count) {
  char failure[512];
  er_path* path = er_path_new(type, is_closed, loops, radius, up, count, table);
  if (*er_path_error(path) == '\0') return path;
  snprintf(failure, sizeof failure, "Earthrise: %s: %s", block, er_path_error(path));
  er_path_free(path);
  ModelicaError(failure);
  return NULL;
}

static inline void erm_free_path(void* path) { er_path_free((er_path*)path); }

static inline double erm_path_duration(void* path) { return er_path_duration((const er_path*)path); }

static inline void erm_path_at(void* path, double time, int order, double* state) {
  if (er_path_at((const er_path*)path, time, order, state) < 0) ModelicaError("Earthrise: a path is given a time that is no number.");
}
