#include "command/poses.h"

#include <algorithm>

#include "command/schema.pb.h"

namespace earthrise::command {

void append(PoseBatch& batch, const HostPose& pose) {
  batch.add_index(pose.index);
  batch.add_time(pose.time);
  batch.add_lat(pose.lat);
  batch.add_lon(pose.lon);
  batch.add_height(pose.height);
  batch.add_heading(pose.heading);
  batch.add_pitch(pose.pitch);
  batch.add_roll(pose.roll);
}

void append(ChannelBatch& batch, int index, Channel channel, double value) {
  batch.add_index(index);
  batch.add_channel(channel);
  batch.add_value(static_cast<float>(value));
}

void append_cartesian(PoseBatch& batch, const CartesianPose& pose) {
  batch.add_index(pose.index);
  batch.add_time(pose.time);
  batch.add_x(pose.position[0]);
  batch.add_y(pose.position[1]);
  batch.add_z(pose.position[2]);
  batch.add_qw(pose.quaternion[0]);
  batch.add_qx(pose.quaternion[1]);
  batch.add_qy(pose.quaternion[2]);
  batch.add_qz(pose.quaternion[3]);
}

CartesianPose cartesian_at(const PoseBatch& batch, int row) {
  return {batch.index(row),
          batch.time(row),
          {batch.x(row), batch.y(row), batch.z(row)},
          {batch.qw(row), batch.qx(row), batch.qy(row), batch.qz(row)}};
}

int pose_count(const PoseBatch& batch) {
  if (batch.x_size() > 0) {
    return std::min({batch.index_size(), batch.time_size(), batch.x_size(), batch.y_size(), batch.z_size(),
                     batch.qw_size(), batch.qx_size(), batch.qy_size(), batch.qz_size()});
  }
  return std::min({batch.index_size(), batch.time_size(), batch.lat_size(), batch.lon_size(),
                   batch.height_size(), batch.heading_size(), batch.pitch_size(), batch.roll_size()});
}

HostPose pose_at(const PoseBatch& batch, int row) {
  return {batch.index(row),  batch.time(row),    batch.lat(row),   batch.lon(row),
          batch.height(row), batch.heading(row), batch.pitch(row), batch.roll(row)};
}

}  // namespace earthrise::command
