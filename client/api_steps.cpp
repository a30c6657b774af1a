// The C functions for what changes from step to step.
#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "handle.h"

namespace earthrise::client {
namespace {

int set_aspect(er_client* client, int id, wire::Aspect aspect, const double* numbers, size_t count,
               size_t width = 1) {
  return guarded(client, [&] {
    require(count > 0, "there are no points.");
    run_of(client).with_outbox(
        [&](Outbox& outbox) { outbox.set(id, aspect, array_of(numbers, count, width)); });
  });
}

std::array<double, 7> pose_row(const double* position, const double* quaternion) {
  std::array<double, 7> row{position[0], position[1], position[2], 1, 0, 0, 0};
  if (quaternion == nullptr) return row;
  std::copy_n(quaternion, 4, row.begin() + 3);
  require(!(glm::length(glm::make_vec4(quaternion)) < 1e-6),
          "a quaternion is 0. Give w, x, y, z; 1, 0, 0, 0 is no turn.");
  return row;
}

}  // namespace
}  // namespace earthrise::client

using namespace earthrise::client;
namespace wire = earthrise::wire;

int er_begin_step(er_client* client, double time) {
  return guarded(client, [&] { run_of(client).begin_step(time); });
}

int er_end_step(er_client* client) {
  return guarded(client, [&] { run_of(client).end_step(); });
}

int er_pace(er_client* client, double speed) {
  return guarded(client, [&] { run_of(client).pace(speed); });
}

int er_pose(er_client* client, int id, const double position[3], const double quaternion[4]) {
  return er_poses(client, 1, &id, position, quaternion);
}

int er_pose_matrix(er_client* client, int id, const double position[3], const double rotation[9]) {
  glm::dquat turn(1, 0, 0, 0);
  const int checked = guarded(client, [&] {
    const glm::dmat3 matrix = glm::transpose(glm::make_mat3(array_of(rotation, 9).data()));
    require(std::abs(glm::determinant(matrix) - 1) < 0.5,
            "a matrix is not a rotation. Give its rows, of length 1 and right-handed.");
    turn = glm::quat_cast(matrix);
  });
  return checked < 0 ? checked
                     : er_pose(client, id, position, std::array{turn.w, turn.x, turn.y, turn.z}.data());
}

int er_poses(er_client* client, size_t count, const int* ids, const double* positions,
             const double* quaternions) {
  return guarded(client, [&] {
    const std::span<const double> all = array_of(positions, count, 3);
    run_of(client).with_outbox([&](Outbox& outbox) {
      for (const int id : array_of(ids, count)) outbox.require_known(id);
      for (size_t n = 0; n < count; ++n)
        outbox.set(ids[n], wire::ASPECT_POSE,
                   pose_row(&all[3 * n], quaternions != nullptr ? quaternions + 4 * n : nullptr));
    });
  });
}

int er_place(er_client* client, int id, const double place[6]) {
  return set_aspect(client, id, wire::ASPECT_PLACE, place, 6);
}

int er_size(er_client* client, int id, double length, double width, double height) {
  const int checked =
      guarded(client, [&] { require(!(std::min({length, width, height}) < 0), "a size is negative."); });
  return checked < 0 ? checked
                     : set_aspect(client, id, wire::ASPECT_SIZE, std::array{length, width, height}.data(), 3);
}

int er_paint(er_client* client, int id, double red, double green, double blue, double transparency) {
  const std::array shares{red, green, blue, transparency};
  const int checked = guarded(client, [&] {
    require(std::ranges::all_of(shares, [](double share) { return share >= 0 && share <= 1; }),
            "red, green, blue and transparency must each be from 0 to 1.");
  });
  return checked < 0 ? checked : set_aspect(client, id, wire::ASPECT_PAINT, shares.data(), shares.size());
}

int er_speed(er_client* client, int id, double speed) {
  return set_aspect(client, id, wire::ASPECT_SPEED, &speed, 1);
}

int er_points(er_client* client, int id, size_t count, const double* points) {
  return set_aspect(client, id, wire::ASPECT_POINTS, points, count, 3);
}

int er_values(er_client* client, int id, size_t count, const double* values) {
  return set_aspect(client, id, wire::ASPECT_VALUES, values, count);
}

int er_point_colours(er_client* client, int id, size_t count, const double* colours) {
  return set_aspect(client, id, wire::ASPECT_POINT_COLOURS, colours, count, 3);
}
