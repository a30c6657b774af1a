#include "command/poses.h"

#include <algorithm>
#include <cmath>

#include "command/schema.pb.h"

namespace earthrise::command {

bool is_valid(const HostPose& pose) {
  return std::abs(pose.lat) <= 90 && std::abs(pose.lon) <= 360 && pose.height >= lowest_height &&
         pose.height <= highest_height && std::isfinite(pose.time) && std::isfinite(pose.heading) &&
         std::isfinite(pose.pitch) && std::isfinite(pose.roll);
}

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

int pose_count(const PoseBatch& batch) {
  return std::min({batch.index_size(), batch.time_size(), batch.lat_size(), batch.lon_size(),
                   batch.height_size(), batch.heading_size(), batch.pitch_size(), batch.roll_size()});
}

HostPose pose_at(const PoseBatch& batch, int row) {
  return {batch.index(row),  batch.time(row),    batch.lat(row),   batch.lon(row),
          batch.height(row), batch.heading(row), batch.pitch(row), batch.roll(row)};
}

}  // namespace earthrise::command
