/* Says the blocks' notes to the viewer: one step, with one round trip for all rays, at each sample. */

static inline void erm_option(erm_link* link, const char* name, const char* value) {
  if (link->client != NULL && *value != '\0' && er_option(link->client, name, value) < 0)
    erm_fail(link, "", er_error(link->client));
}

/* Blanks part them, except between single quotes. */
static inline void erm_arguments(erm_link* link, const char* line) {
  char word[4096];
  while (*line != '\0') {
    size_t length = 0;
    int is_quoted = 0;
    for (; *line != '\0' && (is_quoted || *line != ' ') && length + 1 < sizeof word; ++line) {
      is_quoted ^= *line == '\'';
      if (*line != '\'') word[length++] = *line;
    }
    if (is_quoted || length + 1 == sizeof word)
      erm_fail(link, "", "one of the world's arguments has no closing quote, or is too long.");
    word[length] = '\0';
    erm_option(link, "argument", word);
    line += *line == ' ';
  }
}

/* Better now than after a long simulation. */
static inline void erm_require_folder(erm_link* link, const char* file) {
  char* folder = erm_copy(file);
  if (*file != '\0' && access(dirname(folder), W_OK) != 0)
    erm_fail(link, file, "its folder is missing, or cannot be written. Name another.");
  free(folder);
}

static inline void* erm_new_link(int is_on, const char* address, const char* mode, const char* start,
                                 double timeout, const char* program, const char* scene,
                                 const char* arguments, double speed, int sends_files, const char* recording,
                                 const char* video, int video_width, int video_height, double fps) {
  erm_link* link = (erm_link*)erm_zeroed(sizeof *link);
  char milliseconds[32];
  link->is_real_time = erm_same(mode, "real-time");
  link->speed = speed;
  link->sends_files = sends_files;
  link->recording = erm_copy(recording);
  link->video = erm_copy(video);
  link->video_width = video_width;
  link->video_height = video_height;
  link->fps = fps;
  if (!is_on) return link;
  link->client = er_new();
  if (link->client == NULL) erm_fail(link, "", "there is no memory left.");
  if (*video != '\0' && (strlen(video) < 4 || !erm_same(video + strlen(video) - 4, ".mp4")))
    erm_fail(link, video, "the world's video must be named .mp4.");
  erm_require_folder(link, recording);
  erm_require_folder(link, video);
  /* A decimal point would follow the tool's locale. */
  snprintf(milliseconds, sizeof milliseconds, "%.0fe-3", fmin(timeout, 1e9) * 1000);
  erm_option(link, "timeout", milliseconds);
  erm_option(link, "address", address);
  erm_option(link, "mode", mode);
  erm_option(link, "start", start);
  erm_option(link, "program", program);
  char* path = erm_path_of(scene);
  if (path == NULL) erm_fail(link, "", "the world's scene is in a library that is not on MODELICAPATH.");
  if (path != NULL) erm_option(link, "argument", path);
  free(path);
  erm_arguments(link, arguments);
  return link;
}

static inline double erm_wall_clock(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* A paced model may be driving hardware, so it must not race once the viewer has gone. */
static inline void erm_pace_alone(const erm_link* link) {
  const double wait = fmin(link->wall_at_zero + link->time / link->speed - erm_wall_clock(), 1e9);
  const struct timespec span = {(time_t)wait, (long)(fmod(wait, 1) * 1e9)};
  if (wait > 0) nanosleep(&span, NULL);
}

/* False if the run is over. A viewer that has gone is a failure only before the run has begun. */
static inline int erm_check(erm_link* link, const erm_thing* thing, int result) {
  if (result >= 0) return 1;
  /* A refusal may be of an earlier call, and names its thing itself. */
  if (result != ER_NO_VIEWER || !link->is_open) {
    erm_fail(link, result == ER_INVALID && thing != NULL ? thing->block : "", er_error(link->client));
    return 0;
  }
  ModelicaFormatWarning(
      "Earthrise: at %g s: %s The simulation goes on, and rays and wheels keep their last answers.%s",
      link->time, er_error(link->client),
      *link->recording || *link->video ? " No recording or video is saved." : "");
  erm_hang_up(link);
  link->is_lost = 1;
  if (link->speed > 0) link->wall_at_zero = erm_wall_clock() - link->time / link->speed;
  return 0;
}

static inline const erm_thing* erm_entity_named(const erm_link* link, const erm_word* name) {
  for (size_t n = 0; name != NULL && n < link->count; ++n) {
    const erm_thing* it = link->things[n];
    if (it->words != NULL && erm_same(it->name, name->text) && erm_same(it->kind, "entity")) return it;
  }
  return NULL;
}

/* The terrain is first, the frame comes before what is placed in it, and parents before their children. */
static inline int erm_rank_of(const erm_thing* thing) {
  const int entities = 3;
  int depth = 0;
  if (!erm_same(thing->kind, "entity"))
    return erm_same(thing->kind, "terrain") ? 0 : erm_same(thing->kind, "frame") ? 1 : 2;
  for (const erm_thing* it = thing; it != NULL; it = erm_entity_named(thing->link, erm_find(it, "parent")))
    if (!erm_require(thing, (size_t)depth++ < thing->link->count, "its parents form a ring. Break it."))
      break;
  return entities + depth;
}

static inline int erm_compare(const void* left, const void* right) {
  const erm_thing *a = *(erm_thing* const*)left, *b = *(erm_thing* const*)right;
  return a->rank != b->rank ? a->rank - b->rank : strcmp(a->name, b->name);
}

/* The viewer takes any name for a camera's target, since a scene or a host may bring it later. */
static inline void erm_warn_of_targets(const erm_thing* camera) {
  static const char* const keys[] = {"follow", "parent", "watch"};
  for (size_t n = 0; n < sizeof keys / sizeof *keys; ++n) {
    const erm_word* target = erm_find(camera, keys[n]);
    if (target != NULL && erm_entity_named(camera->link, target) == NULL)
      ModelicaFormatWarning(
          "Earthrise: %s: no block is named \"%s\". Unless the scene has it, write BLOCK.name.",
          camera->block, target->text);
  }
}

/* Sends the words that have changed, with the names and numbers by which the viewer finds what they are of. */
static inline int erm_send_words(erm_thing* thing) {
  er_client* client = thing->link->client;
  const erm_word* unsent = thing->words;
  while (unsent != NULL && !unsent->is_unsent) unsent = unsent->next;
  if (unsent == NULL) return ER_OK;
  int result;
  if (!erm_same(thing->kind, "entity")) {
    result = er_command(client, thing->kind);
  } else if (thing->id < 0) {
    result = thing->id = er_add(client, thing->name);
  } else {
    result = er_change(client, thing->id);
  }
  if (result < 0) return result;
  for (erm_word* word = thing->words; word != NULL; word = word->next) {
    if (!word->is_unsent && strstr(word->key, "name") == NULL && strstr(word->key, ".number") == NULL)
      continue;
    word->is_unsent = 0;
    if (word->is_file) {
      er_file(client, word->key[0] == '+' ? "" : word->key, word->text);
    } else if (word->text != NULL) {
      er_text(client, word->key, word->text);
    } else {
      er_numbers(client, word->key, word->numbers, word->count);
    }
  }
  return er_send(client);
}

/* Of an entity that the viewer has: the words that travel in packed batches. */
static inline int erm_send_batched(erm_thing* thing) {
  er_client* client = thing->link->client;
  int result = ER_OK;
  for (erm_word* word = thing->words; word != NULL && result >= 0; word = word->next) {
    if (!word->is_unsent) continue;
    const double* it = word->numbers;
    const erm_word* colour = erm_find(thing, "colour");
    word->is_unsent = 0;
    if (erm_same(word->key, "size")) {
      result = er_size(client, thing->id, it[0], it[1], it[2]);
    } else if (erm_same(word->key, "speed")) {
      result = er_speed(client, thing->id, it[0]);
    } else if (erm_same(word->key, "points")) {
      result = er_points(client, thing->id, word->count / 3, it);
    } else if (erm_same(word->key, "values")) {
      result = er_values(client, thing->id, word->count, it);
    } else if (erm_same(word->key, "point-colours")) {
      result = er_point_colours(client, thing->id, word->count / 3, it);
    } else if (colour != NULL && (word == colour || erm_same(word->key, "transparency"))) {
      result = er_paint(client, thing->id, colour->numbers[0], colour->numbers[1], colour->numbers[2],
                        erm_find(thing, "transparency")->numbers[0]);
    } else {
      word->is_unsent = 1;
    }
  }
  return result;
}

/* A pose that stays is sent once more, which brings the thing's velocity to 0. Real-time mode may drop any.
 */
static inline int erm_send_pose(erm_thing* thing) {
  const erm_frame it = erm_pose_of(thing);
  const double position[3] = {it.at.x, it.at.y, it.at.z};
  const double rotation[9] = {it.x.x, it.y.x, it.z.x, it.x.y, it.y.y, it.z.y, it.x.z, it.y.z, it.z.z};
  if (memcmp(&it, &thing->sent, sizeof it) != 0) thing->repeats = 0;
  if (thing->repeats == 2 && !thing->link->is_real_time) return ER_OK;
  thing->repeats += thing->repeats < 2;
  thing->sent = it;
  return er_pose_matrix(thing->link->client, thing->id, position, rotation);
}

static inline int erm_send(erm_thing* thing) {
  erm_link* link = thing->link;
  return (thing->id < 0 || erm_check(link, thing, erm_send_batched(thing))) &&
         erm_check(link, thing, erm_send_words(thing)) &&
         (thing->id < 0 || !thing->is_placed || erm_check(link, thing, erm_send_pose(thing)));
}

static inline int erm_send_step(erm_link* link) {
  if (!erm_check(link, NULL, er_begin_step(link->client, link->time))) return 0;
  for (size_t n = 0; n < link->count; ++n) {
    if (!erm_send(link->things[n])) return 0;
  }
  return 1;
}

/* A viewer keeps a real-time run only if that begins with a terrain. */
static inline int erm_ask_to_be_kept(erm_link* link) {
  if (!link->is_real_time || (*link->recording == '\0' && *link->video == '\0')) return ER_OK;
  er_command(link->client, "terrain");
  return er_send(link->client);
}

static inline int erm_open(erm_link* link) {
  for (size_t n = 0; n < link->count; ++n) {
    link->things[n]->rank = erm_rank_of(link->things[n]);
    if (erm_same(link->things[n]->kind, "camera")) erm_warn_of_targets(link->things[n]);
  }
  qsort(link->things, link->count, sizeof(erm_thing*), erm_compare);
  link->rays = (er_ray*)erm_zeroed(link->count * ERM_MOST_RAYS * sizeof(er_ray));
  link->hits = (er_hit*)erm_zeroed(link->count * ERM_MOST_RAYS * sizeof(er_hit));
  /* The world's terrain comes even before the first step. */
  link->is_open = link->client != NULL && erm_check(link, NULL, er_connect(link->client)) &&
                  erm_check(link, NULL, erm_ask_to_be_kept(link)) && erm_send(link->things[0]) && erm_send_step(link) &&
                  erm_check(link, NULL, er_sync(link->client));
  return link->is_open;
}

static inline int erm_cast(erm_link* link) {
  size_t count = 0;
  for (size_t n = 0; n < link->count; ++n) {
    erm_thing* thing = link->things[n];
    if (thing->asks == ERM_ASKS_RAY) erm_aim_ray(thing);
    memcpy(link->rays + count, thing->rays, thing->ray_count * sizeof(er_ray));
    count += thing->ray_count;
  }
  if (count > 0 && !erm_check(link, NULL, er_cast(link->client, count, link->rays, link->hits))) return 0;
  const er_hit* hits = link->hits;
  for (size_t n = 0; n < link->count; hits += link->things[n++]->ray_count) {
    erm_thing* thing = link->things[n];
    thing->answered_at = link->time;
    if (thing->asks == ERM_ASKS_WHEEL) erm_take_wheel(thing, hits);
    if (thing->asks != ERM_ASKS_RAY) continue;
    erm_take_ray(thing, hits);
    if (thing->id >= 0 && !erm_check(link, thing, erm_send_batched(thing))) return 0;
  }
  return 1;
}

static inline int erm_read_signals(erm_link* link) {
  for (size_t n = 0; n < link->count; ++n) {
    erm_thing* thing = link->things[n];
    double value = NAN;
    if (thing->asks == ERM_ASKS_SIGNAL && !erm_check(link, thing, er_read(link->client, thing->name, &value))) return 0;
    if (!isnan(value)) thing->reading = value;
  }
  return 1;
}

static inline void erm_pass_on_warnings(erm_link* link) {
  const char* text = NULL;
  for (int kind; (kind = er_next_event(link->client, &text)) > 0;) {
    if (kind == ER_EVENT_WARNING) ModelicaFormatWarning("Earthrise: %s", text);
  }
}

static inline void erm_begin(void* of, double time) {
  erm_link* link = (erm_link*)of;
  /* The last sample can lie a rounding error past the stop time. */
  link->time = link->is_open ? fmax(link->time, time) : time;
  link->is_due = 1;
}

/* Only a sample's first call does anything. */
static inline void erm_commit(erm_link* link) {
  if (link->is_lost && link->speed > 0) erm_pace_alone(link);
  if (!link->is_due || link->client == NULL) return;
  link->is_due = 0;
  if (!(link->is_open ? erm_send_step(link) : erm_open(link)) || !erm_cast(link) || !erm_read_signals(link)) return;
  erm_pass_on_warnings(link);
  erm_check(link, NULL, link->speed > 0 ? er_pace(link->client, link->speed) : er_end_step(link->client));
}

static inline int erm_save(erm_link* link, const char* path) {
  link->is_saving = 1;
  return *path == '\0' ||
         erm_check(link, NULL, er_save(link->client, path, link->video_width, link->video_height, link->fps));
}

static inline void erm_end(void* of, int is_last) {
  erm_link* link = (erm_link*)of;
  erm_commit(link);
  if (is_last && link->client != NULL && erm_check(link, NULL, er_sync(link->client)) &&
      erm_save(link, link->recording) && erm_save(link, link->video) &&
      erm_check(link, NULL, er_close(link->client)))
    erm_hang_up(link);
  if (link->failure[0] == '\0') return;
  /* OpenModelica crashes on an error once the simulation is over. */
  if (!is_last) ModelicaError(link->failure);
  ModelicaFormatWarning("%s", link->failure);
}

/* Returns whether there was a hit. */
static inline int erm_answer(void* of, double* distance, double* point, double* normal, double* velocity,
                             double* time) {
  const erm_thing* thing = (const erm_thing*)of;
  erm_commit(thing->link);
  *distance = thing->answer.distance;
  *time = thing->answered_at;
  memcpy(point, thing->answer.point, sizeof thing->answer.point);
  memcpy(normal, thing->answer.normal, sizeof thing->answer.normal);
  memcpy(velocity, thing->answer.velocity, sizeof thing->answer.velocity);
  return thing->answer.hit;
}

/* Until the viewer has a value for it, it is `start`. */
static inline void erm_ask_signal(void* of, double start) {
  erm_thing* thing = (erm_thing*)of;
  thing->reading = start;
  if (thing->is_on) thing->asks = ERM_ASKS_SIGNAL;
}

static inline double erm_reading(void* of) {
  const erm_thing* thing = (const erm_thing*)of;
  erm_commit(thing->link);
  return thing->reading;
}

/* The client is still there only if the solver has failed. */
static inline void erm_free_link(void* of) {
  erm_link* link = (erm_link*)of;
  if (link == NULL) return;
  erm_save_and_hang_up(link);
  for (size_t n = 0; n < link->count; ++n) erm_free_thing(link->things[n]);
  free(link->things);
  free(link->rays);
  free(link->hits);
  free(link->recording);
  free(link->video);
  free(link);
}
