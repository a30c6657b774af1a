/* The rays that a block casts, and what it makes of their hits. */

static inline void erm_ask_ray(void* of, double reach, double radius, int mask) {
  erm_thing* thing = (erm_thing*)of;
  if (!thing->answer.hit) thing->answer.distance = reach;
  if (!erm_is_live(thing)) return;
  erm_require(thing, reach > 0 && reach < 1e9 && radius >= 0,
              "its length must be above 0, and its radius must not be below.");
  thing->asks = ERM_ASKS_RAY;
  thing->reach = reach;
  thing->rays[0].radius = radius;
  thing->rays[0].mask = mask;
}

static inline void erm_add_ray(erm_thing* thing, erm_vector from, erm_vector to, int mask) {
  er_ray* ray = &thing->rays[thing->ray_count++];
  erm_store(from, ray->from);
  erm_store(to, ray->to);
  ray->mask = mask;
}

/* Its pose is known only once all blocks have spoken. */
static inline void erm_aim_ray(erm_thing* thing) {
  const erm_frame pose = erm_pose_of(thing);
  thing->ray_count = 0;
  erm_add_ray(thing, pose.at, erm_plus(pose.at, thing->reach, pose.x), thing->rays[0].mask);
}

static inline void erm_take_ray(erm_thing* thing, const er_hit* hit) {
  const erm_word* size = erm_find(thing, "size");
  thing->answer = *hit;
  if (size != NULL) erm_resize(thing, hit->distance, size->numbers[1], size->numbers[2], 1);
}

/* A wheel looks down. If it is swept, it also looks along the path that it has come, and along the next. */
static inline void erm_ask_wheel(void* of, const double* centre, const double* axle, const double* velocity,
                                 const double* down, double radius, double period, int mask, int is_swept) {
  erm_thing* thing = (erm_thing*)of;
  erm_wheel* it = &thing->wheel;
  const double shortest = 1e-9;
  if (!erm_is_live(thing)) return;
  it->centre = erm_vector_of(centre);
  it->axle = erm_unit(erm_vector_of(axle));
  it->velocity = erm_vector_of(velocity);
  it->radius = radius;
  it->period = period;
  const double travel = period * erm_length(it->velocity);
  const erm_vector below = erm_unit(erm_vector_of(down));
  erm_require(thing, erm_length(it->centre) + travel < 1e9, "its position or velocity is impossible.");
  erm_require(thing, radius > 0 && erm_length(it->axle) > 0 && erm_length(below) > 0,
              "it needs a radius above 0, and an axle and a down that are not zero.");

  thing->asks = ERM_ASKS_WHEEL;
  thing->ray_count = 0;
  /* Twice the radius reaches a slope of 60 degrees. */
  erm_add_ray(thing, it->centre, erm_plus(it->centre, 2 * radius, below), mask);
  if (!is_swept) return;
  if (travel > shortest)
    erm_add_ray(thing, it->centre, erm_plus(it->centre, radius + travel, erm_unit(it->velocity)), mask);
  if (it->has_anchor && erm_length(erm_plus(it->centre, -1, it->anchor)) > shortest)
    erm_add_ray(thing, it->anchor, it->centre, mask);
}

/* Of the wheel's centre over a hit's plane. */
static inline double erm_height(const erm_wheel* it, const er_hit* hit) {
  return erm_dot(erm_vector_of(hit->normal), erm_plus(it->centre, -1, erm_vector_of(hit->point)));
}

/* How far the rim will be in a hit's plane, at the deeper end of the coming sample. */
static inline double erm_coming_depth(const erm_wheel* it, const er_hit* hit) {
  const erm_vector normal = erm_vector_of(hit->normal);
  const double closing = erm_dot(normal, erm_plus(erm_vector_of(hit->velocity), -1, it->velocity));
  return it->radius * erm_length(erm_cross(normal, it->axle)) - erm_height(it, hit) +
         it->period * fmax(closing, 0);
}

static inline void erm_take_wheel(erm_thing* thing, const er_hit* hits) {
  erm_wheel* it = &thing->wheel;
  const er_hit* best = hits;
  for (const er_hit* hit = hits + 1; hit < hits + thing->ray_count; ++hit) {
    if (hit->hit && (!best->hit || erm_coming_depth(it, hit) > erm_coming_depth(it, best))) best = hit;
  }
  thing->answer = *best;
  it->anchor = it->centre;
  it->has_anchor = 1;
  if (!best->hit) return;
  /* It stays clear of the plane, wherever that moves before the next sample. */
  const erm_vector normal = erm_vector_of(best->normal);
  const double rise = it->period * fmax(erm_dot(normal, erm_vector_of(best->velocity)), 0);
  it->anchor = erm_plus(it->centre, fmax(0.1 * it->radius + rise - erm_height(it, best), 0), normal);
}
