/* What blocks say of their things. Nothing here reaches the viewer, and saying it twice does no harm. */

static inline void* erm_new_thing(void* to, const char* kind, const char* block, const char* name,
                                  int is_on) {
  static const erm_frame unmoved = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  erm_link* link = (erm_link*)to;
  for (size_t n = 0; n < link->count; ++n) {
    erm_thing* other = link->things[n];
    if (!erm_same(other->name, name) || !erm_same(other->kind, kind)) continue;
    if (erm_same(other->block, block)) return other;
    if (erm_same(kind, "weather") || erm_same(kind, "reading")) continue;
    if (is_on && other->is_on) erm_fail(link, block, "another block has its name. Give each its own.");
  }
  erm_thing* thing = (erm_thing*)erm_zeroed(sizeof *thing);
  thing->link = link;
  thing->kind = erm_copy(kind);
  thing->block = erm_copy(block);
  thing->name = erm_copy(name);
  thing->is_on = is_on;
  thing->id = -1;
  thing->frame = thing->mount = thing->heading = unmoved;
  link->things = (erm_thing**)erm_resized(link->things, (link->count + 1) * sizeof(erm_thing*));
  return link->things[link->count++] = thing;
}

/* Its link frees it, since destructors come in no fixed order. */
static inline void erm_leave_thing(void* thing) { (void)thing; }

static inline void erm_free_thing(erm_thing* thing) {
  while (thing->words != NULL) {
    erm_word* word = thing->words;
    thing->words = word->next;
    free(word->key);
    free(word->text);
    free(word->numbers);
    free(word);
  }
  free(thing->causes);
  free(thing->kind);
  free(thing->block);
  free(thing->name);
  free(thing);
}

static inline erm_word* erm_find(const erm_thing* thing, const char* key) {
  erm_word* word = thing->words;
  while (word != NULL && !erm_same(word->key, key)) word = word->next;
  return word;
}

static inline erm_word* erm_word_of(erm_thing* thing, const char* key) {
  erm_word** place = &thing->words;
  while (*place != NULL && !erm_same((*place)->key, key)) place = &(*place)->next;
  if (*place == NULL) {
    *place = (erm_word*)erm_zeroed(sizeof(erm_word));
    (*place)->key = erm_copy(key);
  }
  return *place;
}

/* "" says nothing. */
static inline void erm_text(void* of, const char* key, const char* text) {
  if (!erm_is_live((erm_thing*)of) || *text == '\0') return;
  erm_word* word = erm_word_of((erm_thing*)of, key);
  if (word->text != NULL && erm_same(word->text, text)) return;
  free(word->text);
  word->text = erm_copy(text);
  word->is_unsent = 1;
}

/* A key that starts with + is for a file that lies beside the others. */
static inline void erm_file(void* of, const char* key, const char* name) {
  erm_thing* thing = (erm_thing*)of;
  if (!erm_is_live(thing) || *name == '\0') return;
  if (!thing->link->sends_files && *key == '+') return;
  /* A bare word is a built-in model. */
  if (!thing->link->sends_files || strpbrk(name, "./") == NULL) {
    erm_text(thing, key, name);
    return;
  }
  char* path = erm_path_of(name);
  if (!erm_require(thing, path != NULL,
                   "its file is in a library that is not on MODELICAPATH. Add its folder."))
    return;
  erm_text(thing, key, path);
  erm_find(thing, key)->is_file = 1;
  free(path);
}

static inline void erm_numbers(void* of, const char* key, const double* numbers, size_t count) {
  erm_thing* thing = (erm_thing*)of;
  if (!erm_is_live(thing) || count == 0) return;
  erm_word* word = erm_word_of(thing, key);
  if (word->count == count && memcmp(word->numbers, numbers, count * sizeof(double)) == 0) return;
  for (size_t n = 0; n < count; ++n)
    erm_require(thing, isfinite(numbers[n]), "one of its inputs is not a finite number.");
  word->numbers = (double*)erm_resized(word->numbers, count * sizeof(double));
  memcpy(word->numbers, numbers, count * sizeof(double));
  word->count = count;
  word->is_unsent = 1;
}

static inline void erm_table(void* of, const char* key, const double* numbers, size_t rows, size_t columns) {
  erm_numbers(of, key, numbers, rows * columns);
}

/* For a block that would rather not work out what it has said already. */
static inline int erm_changed(void* of, const double* numbers, size_t count) {
  erm_thing* thing = (erm_thing*)of;
  const size_t bytes = count * sizeof(double);
  if (!erm_is_live(thing) || (thing->causes != NULL && memcmp(thing->causes, numbers, bytes) == 0)) return 0;
  thing->causes = (double*)memcpy(erm_resized(thing->causes, bytes), numbers, bytes);
  return 1;
}

/* It keeps NaN, for `erm_numbers` to refuse. */
static inline double erm_share(double it) { return it < 0 ? 0 : it > 1 ? 1 : it; }

/* From 0 to 255, and clipped to that. */
static inline void erm_colours(void* of, const char* key, const double* colours, size_t rows) {
  const size_t count = 3 * rows;
  double* shares = (double*)erm_resized(NULL, count * sizeof(double));
  for (size_t n = 0; n < count; ++n) shares[n] = erm_share(colours[n] / 255);
  erm_numbers(of, key, shares, count);
  free(shares);
}

static inline void erm_paint(void* of, const double* colour, double transparency, int has_colour) {
  const double share = erm_share(transparency);
  if (has_colour) erm_colours(of, "colour", colour, 1);
  if (has_colour || share != 0 || erm_find((erm_thing*)of, "transparency") != NULL)
    erm_numbers(of, "transparency", &share, 1);
}

/* One that is not centred starts at its frame, and runs along x. */
static inline void erm_resize(void* of, double length, double width, double height, int is_centred) {
  erm_thing* thing = (erm_thing*)of;
  const double rounding = 1e-9, size[3] = {fabs(length), fabs(width), fabs(height)};
  if (!erm_is_live(thing)) return;
  erm_require(thing, fmin(length, fmin(width, height)) > -rounding,
              "a size is negative. Keep it at 0 or more.");
  erm_numbers(thing, "size", size, 3);
  thing->shift = is_centred ? 0 : size[0] / 2;
}

/* With x along `forward`, and y as near to `side` as can be. */
static inline erm_frame erm_facing(erm_vector at, erm_vector forward, erm_vector side) {
  const erm_vector x = erm_unit(forward), spare = {-1, 0, 0}, other = {0, 1, 0};
  erm_vector z = erm_cross(x, erm_unit(side));
  if (erm_length(z) < 1e-6) z = erm_cross(x, fabs(x.x) < 0.9 ? spare : other);
  z = erm_unit(z);
  return (erm_frame){at, x, erm_cross(z, x), z};
}

static inline void erm_mount(void* of, const double* offset, const double* forward, const double* side) {
  erm_thing* thing = (erm_thing*)of;
  erm_require(thing, erm_length(erm_vector_of(forward)) > 0,
              "its lengthDirection is zero. Give it a direction.");
  thing->mount = erm_facing(erm_vector_of(offset), erm_vector_of(forward), erm_vector_of(side));
}

/* Turns and stretches an arrow to a vector. */
static inline void erm_point(void* of, const double* vector, double diameter) {
  const erm_vector origin = {0, 0, 0}, side = {0, 1, 0}, it = erm_vector_of(vector);
  erm_resize(of, erm_length(it), diameter, diameter, 1);
  if (erm_length(it) > 0) ((erm_thing*)of)->heading = erm_facing(origin, it, side);
}

/* The matrix has its axes in rows, as a MultiBody frame's does, or else in columns. */
static inline void erm_place(void* of, const double* position, const double* m, int is_in_rows) {
  erm_thing* thing = (erm_thing*)of;
  const erm_frame rows = {erm_vector_of(position), erm_vector_of(m), erm_vector_of(m + 3),
                          erm_vector_of(m + 6)};
  const erm_frame columns = {rows.at, {m[0], m[3], m[6]}, {m[1], m[4], m[7]}, {m[2], m[5], m[8]}};
  const erm_frame it = is_in_rows ? rows : columns;
  if (!erm_is_live(thing)) return;
  /* A rotation that is integrated drifts, so a little is put right. */
  thing->frame = erm_facing(it.at, it.x, it.y);
  const double error = erm_length(erm_plus(it.x, -1, thing->frame.x)) +
                       erm_length(erm_plus(it.y, -1, thing->frame.y)) +
                       erm_length(erm_plus(it.z, -1, thing->frame.z));
  erm_require(thing, erm_length(it.at) < 1e9, "its position is impossible. Keep it within 1e9 m.");
  erm_require(thing, error < 0.05 && erm_length(it.x) > 0,
              "its rotation is no rotation matrix. Make it with Earthrise.Rotations.");
  thing->is_placed = 1;
}

static inline erm_frame erm_pose_of(const erm_thing* thing) {
  const erm_frame mounted = erm_within(&thing->frame, &thing->mount);
  erm_frame pose = erm_within(&mounted, &thing->heading);
  pose.at = erm_plus(pose.at, thing->shift, pose.x);
  return pose;
}
