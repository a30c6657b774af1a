/* The C library that a simulation links to have Earthrise draw it, and answer its questions. See
 * docs/client.md.
 *
 * Metres, seconds and degrees. A quaternion is w, x, y, z, and turns a thing's own axes into the local
 * frame's. Text is UTF-8. No function keeps a pointer that it is given. A client is for one thread at a time.
 *
 * Functions, structures and numbers here never change; later releases only add to them.
 */
#ifndef EARTHRISE_H
#define EARTHRISE_H

#include <stddef.h> /* NOLINT(modernize-deprecated-headers) */

#ifdef __cplusplus
extern "C" {
#endif

#define ER_API __attribute__((visibility("default")))

/* What a function that returns int gives, unless it gives an id or a count. `er_error` says more. */
enum {
  ER_OK = 0,
  /* The call was wrong, and did nothing. */
  ER_INVALID = -1,
  /* The viewer refused this call or an earlier one. The connection goes on. */
  ER_REFUSED = -2,
  /* No viewer came in time, or it has gone or stopped answering. All later calls fail at once. */
  ER_NO_VIEWER = -3,
  /* The viewer speaks another version of the protocol. All later calls fail at once. */
  ER_OTHER_VERSION = -4
};

typedef struct er_client er_client;

/* Of the library, such as "0.1.0". */
ER_API const char* er_version(void);

/* Null if there is no memory. */
ER_API er_client* er_new(void);
/* Before `er_connect`. Each has its default first:
 *   address   $EARTHRISE_ADDRESS, or 127.0.0.1:5600 | HOST:PORT | native://HOST:PORT
 *   mode      keep | real-time | lockstep
 *   start     if-needed: start a viewer if the address is this machine's, and nothing listens there
 *             | never: wait for one | own: start one of its own, on a free port
 *   timeout   30: seconds for which a call waits for a viewer to come, or to answer
 *   program   the viewer to start: $EARTHRISE_PROGRAM, or the one installed with this library, or the PATH's
 *   argument  one more for that viewer's `earthrise run`, such as a scene file or --headless */
ER_API int er_option(er_client* client, const char* name, const char* value);
/* It does not wait for the viewer. What is sent before one comes is kept for it. */
ER_API int er_connect(er_client* client);
/* Ends the run, and waits until the viewer has all of it. The viewer stays open, unless the client started it
 * with no window. */
ER_API int er_close(er_client* client);
/* Closes it first, if need be. Null is fine. */
ER_API void er_free(er_client* client);
/* Why the last call that failed did so. Never null, and valid until the next call. */
ER_API const char* er_error(const er_client* client);

/* Commands. One of these four begins one, words follow, and `er_send` ends it. The words are a scene file's.
 * A mistake in between is also given by `er_send`, so only that needs checking. */

/* Of any kind: "terrain", "frame", "time", "weather", "exposure", "skybox", "light", "camera", "overlay"...
 * A terrain can only be a run's first command. */
ER_API int er_command(er_client* client, const char* kind);
/* For the entity of this name, which is made if the scene has none. Null or "" gets it a name. Returns its
 * id, from 0. */
ER_API int er_add(er_client* client, const char* name);
ER_API int er_change(er_client* client, int id);
/* This one needs no words, nor `er_send`. */
ER_API int er_remove(er_client* client, int id);

/* A word of a group is written "trace.width", and of the nth in a list "light.1.type", from 0. */
ER_API int er_text(er_client* client, const char* word, const char* text);
ER_API int er_number(er_client* client, const char* word, double number);
ER_API int er_numbers(er_client* client, const char* word, const double* numbers, size_t count);
/* Sends a file of this machine as the word's value. `er_text` would name one in the viewer's asset folders.
 * With the word "", it lies beside the command's other files, as a model's texture must. */
ER_API int er_file(er_client* client, const char* word, const char* path);
/* The same from memory. The name's extension tells its format. */
ER_API int er_bytes(er_client* client, const char* word, const char* name, const void* bytes, size_t size);
ER_API int er_send(er_client* client);

/* Waits until the viewer has obeyed all that was sent, and has loaded its models. Gives the first refusal. */
ER_API int er_sync(er_client* client);

/* Steps. What is said after `er_begin_step` holds from that simulation time, which must never go back. To
 * begin at the open step's time does nothing, and at a later one ends it first. */
ER_API int er_begin_step(er_client* client, double time);
/* Sends it. In lockstep, it also waits until the viewer has drawn it. In real-time mode it never waits. */
ER_API int er_end_step(er_client* client);
/* Ends the step, and sleeps until the wall clock has caught up with it, at `speed` simulated seconds a
 * second. */
ER_API int er_pace(er_client* client, double speed);

/* In the local frame, or in its parent's own axes. A null quaternion is no turn. */
ER_API int er_pose(er_client* client, int id, const double position[3], const double quaternion[4]);
/* With a matrix in rows that turns its own axes into the frame's. */
ER_API int er_pose_matrix(er_client* client, int id, const double position[3], const double rotation[9]);
/* Of `count` things: 3 and 4 numbers for each. */
ER_API int er_poses(er_client* client, size_t count, const int* ids, const double* positions,
                    const double* quaternions);
/* On a planet: latitude, longitude, height above sea level, heading, pitch and roll. */
ER_API int er_place(er_client* client, int id, const double place[6]);
/* These send nothing while their numbers stay the same, so they may be called at every step. */
ER_API int er_size(er_client* client, int id, double length, double width, double height);
/* Each is from 0 to 1. */
ER_API int er_paint(er_client* client, int id, double red, double green, double blue, double transparency);
/* Of a flow. */
ER_API int er_speed(er_client* client, int id, double speed);
/* Likewise, of a surface, a mesh or a flow: 3, 1 and 3 numbers for each of `count` points. */
ER_API int er_points(er_client* client, int id, size_t count, const double* points);
ER_API int er_values(er_client* client, int id, size_t count, const double* values);
ER_API int er_point_colours(er_client* client, int id, size_t count, const double* colours);

/* Questions. Each sees all that was said before it, and waits for the answer but never for a frame. */

/* In the local frame. */
typedef struct er_ray {
  double from[3];
  double to[3];
  /* Of a sphere whose centre moves along it; 0 for a line. */
  double radius;
  /* It meets the things whose masks share a bit with this; 0 for all. The ground's is 1, as is a thing's at
   * first. */
  int mask;
} er_ray;

/* An `id` that is none of the client's. */
enum { ER_GROUND = -1, ER_SCENERY = -2 };

typedef struct er_hit {
  /* If it is 0, so is the rest, but the distance is the ray's length. */
  int hit;
  int id;
  double distance;
  double point[3];
  /* A unit vector, on the ray's side. */
  double normal[3];
  /* Of the surface at that point, between its last two poses. */
  double velocity[3];
} er_hit;

ER_API int er_cast(er_client* client, size_t count, const er_ray* rays, er_hit* hits);
/* The solid ground, in metres above sea level. */
ER_API int er_heights(er_client* client, size_t count, const double* lats, const double* lons,
                      double* heights);
/* A line is latitude, longitude and height, twice. Its range is to what blocks it, or NaN if nothing does. */
ER_API int er_sights(er_client* client, size_t count, const double* lines, double* ranges);

/* The value of a signal, such as a slider's or "own.height"; NaN if it has none. */
ER_API int er_read(er_client* client, const char* signal, double* value);
/* Returns how many returns a lidar gets now. `returns` then points to 5 numbers for each, until the next
 * scan: x, y and z in the lidar's axes, intensity, and label. */
ER_API int er_scan(er_client* client, const char* lidar, const double** returns);

/* Events. */
enum {
  ER_EVENT_NONE = 0,
  /* What the viewer warns of, such as a missing texture. */
  ER_EVENT_WARNING = 1,
  /* A character typed in its window, or "left", "right", "up", "down" or "enter". */
  ER_EVENT_KEY = 2,
  /* What the mouse does to the overlay of that name. After a change, `er_read` gives the control's new value.
   */
  ER_EVENT_HOVER = 3,
  ER_EVENT_LEAVE = 4,
  ER_EVENT_PRESS = 5,
  ER_EVENT_DRAG = 6,
  ER_EVENT_RELEASE = 7,
  ER_EVENT_CLICK = 8,
  ER_EVENT_CHANGE = 9,
  /* A click on the entity of that name, or with "" on the ground. */
  ER_EVENT_PICK = 10,
  /* Of the terrain warning: "caution", "warning" or "clear". */
  ER_EVENT_ALERT = 11
};
/* Returns the kind of the oldest, and its text until the next call. It never waits. The last 256 are kept. */
ER_API int er_next_event(er_client* client, const char** text);

/* Writes the run so far to a file of this machine: a video if it is named .mp4, and otherwise a recording.
 * The viewer makes it. A video is `width` by `height`, with `fps` frames a second; 0 gives the viewer's own,
 * and 30. In real-time mode there is only a run to save if it began with a terrain, which may
 * have no words. */
ER_API int er_save(er_client* client, const char* path, int width, int height, double fps);

/* Paths, as docs/paths.md defines them, for a model to move along. They need no viewer. */
typedef struct er_path er_path;

/* `type` is "b-spline", "cubic-spline", "bezier", "polyline" or "circle". Each point is 8 numbers: x, y, z, a
 * quaternion or four zeros to face along the way, and the speed. `up` is both the frame's and the follower's.
 * Null if there is no memory. */
ER_API er_path* er_path_new(const char* type, int is_closed, int loops, double radius, const double up[3],
                            size_t count, const double* points);
/* What is wrong with it, or "". */
ER_API const char* er_path_error(const er_path* path);
/* Seconds. */
ER_API double er_path_duration(const er_path* path);
/* The position and the quaternion so many seconds from its start; or with an `order` of 1 or 2, their
 * derivatives. */
ER_API int er_path_at(const er_path* path, double time, int order, double state[7]);
/* Null is fine. */
ER_API void er_path_free(er_path* path);

#ifdef __cplusplus
}
#endif

#endif
