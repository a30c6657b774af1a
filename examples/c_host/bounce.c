/* A ball bounces in a bowl. The viewer draws both, and tells the ball where the bowl is.
 *
 *   cc bounce.c $(pkg-config --cflags --libs earthrise) -lm -o bounce
 *   ./bounce [FILE.rec | FILE.mp4]
 */
#include <earthrise.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { side = 41, ground_mask = 1, ball_mask = 2 };

static const double radius = 0.15;
static er_client* client;

static int check(int result) {
  if (result >= 0) return result;
  fprintf(stderr, "bounce: %s\n", er_error(client));
  er_free(client);
  exit(1);
}

static void add_bowl(void) {
  static double points[side * side][3];
  static double heights[side * side];
  for (int n = 0; n < side * side; ++n) {
    const int row = n / side;
    const double x = 4.0 * (n % side) / (side - 1) - 2;
    const double y = 4.0 * row / (side - 1) - 2;
    points[n][0] = x;
    points[n][1] = y;
    points[n][2] = heights[n] = 0.1 + 0.15 * (x * x + y * y);
  }
  er_add(client, "bowl");
  er_text(client, "shape", "surface");
  er_number(client, "columns", side);
  er_numbers(client, "points", &points[0][0], sizeof points / sizeof(double));
  er_numbers(client, "values", heights, sizeof heights / sizeof(double));
  check(er_send(client));
}

static int add_ball(void) {
  const double size[3] = {2 * radius, 2 * radius, 2 * radius};
  const int ball = er_add(client, "ball");
  er_text(client, "shape", "sphere");
  er_numbers(client, "size", size, 3);
  er_text(client, "colour", "orange");
  er_number(client, "gloss", 0.8);
  er_number(client, "mask", ball_mask);
  er_text(client, "trace.colour", "white");
  er_number(client, "trace.width", 0.02);
  er_number(client, "trace.length", 12);
  check(er_send(client));
  return ball;
}

/* Per kilogram, from a stiff spring and a damper between the ball and the plane that the ray found. */
static double push(const er_hit* under, const double position[3], const double velocity[3]) {
  double gap = -radius;
  double closing = 0;
  for (int i = 0; i < 3; ++i) {
    gap += (position[i] - under->point[i]) * under->normal[i];
    closing -= velocity[i] * under->normal[i];
  }
  return under->hit && gap < 0 ? -1e4 * gap + 12 * fmax(closing, 0) : 0;
}

int main(int argc, char** argv) {
  const double step = 0.001;
  double position[3] = {1.4, 0.3, 1.6};
  double velocity[3] = {0, 1.2, 0};

  client = er_new();
  check(er_connect(client));
  add_bowl();
  const int ball = add_ball();
  check(er_sync(client));

  for (int n = 0; n <= 8000; ++n) {
    check(er_begin_step(client, n * step));
    check(er_pose(client, ball, position, NULL));
    const er_ray down = {
        {position[0], position[1], position[2]}, {position[0], position[1], -1}, 0, ground_mask};
    er_hit under;
    check(er_cast(client, 1, &down, &under));
    check(er_end_step(client));

    const double force = push(&under, position, velocity);
    velocity[2] -= 9.81 * step;
    for (int i = 0; i < 3; ++i) {
      velocity[i] += force * under.normal[i] * step;
      position[i] += velocity[i] * step;
    }
  }
  printf("%.3f %.3f %.3f\n", position[0], position[1], position[2]);
  if (argc > 1) check(er_save(client, argv[1], 0, 0, 0));
  check(er_close(client));
  er_free(client);
  return 0;
}
