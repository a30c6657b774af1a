#include "link/cigi/host.h"

#include <cmath>

#include "command/schema.pb.h"
#include "core/error.h"
#include "link/cigi/codec.h"

namespace earthrise::link::cigi {
namespace {

/// Each message creates its entities anew, so an image generator may start at any time.
void append_entity(std::vector<std::byte>& datagram, const command::HostPose& pose, const Dialect& dialect) {
  if (pose.index < 0 || pose.index > highest_id)
    throw InputError("CIGI has no entity {}. Give the track indices from 0 to {}.", pose.index, highest_id);
  const glm::dvec3 angles(std::remainder(pose.roll, 360), pose.pitch,
                          pose.heading - 360 * std::floor(pose.heading / 360));
  const glm::dvec3 at(pose.lat, std::remainder(pose.lon, 360), pose.height);
  append(datagram,
         EntityControl{.entity_id = pose.index,
                       .entity_state = 1,
                       .alpha = 255,
                       .entity_type = 1,
                       .smoothing_enable = true,
                       .angles = angles,
                       .at = at},
         dialect);
  append(datagram, EntityPosition{.entity_id = pose.index, .angles = angles, .at = at}, dialect);
}

}  // namespace

int version_of(const command::Connect& connect) {
  const double version = connect.has_version() ? connect.version() : 3;
  if (version != 3 && version != 3.3 && version != 4)
    throw InputError("CIGI {} is not supported. Give version 3.3 or 4.", version);
  return static_cast<int>(version);
}

Encoder host_encoder(const command::Connect& to) {
  return [dialect = Dialect{version_of(to)},
          frame = uint32_t{0}](std::span<const command::HostPose> poses) mutable {
    std::vector<std::vector<std::byte>> datagrams;
    for (const command::HostPose& pose : poses) {
      if (datagrams.empty() || datagrams.back().size() + largest_packet > largest_message) {
        append(datagrams.emplace_back(),
               IgControl{.major_version = dialect.version,
                         .ig_mode = operate_mode,
                         .minor_version = dialect.version == 3 ? 3 : 0,
                         .byte_swap_magic = byte_swap_magic,
                         .timestamp_valid = true,
                         .smoothing_enable = true,
                         .host_frame = frame++,
                         .timestamp = ticks_of(pose.time)},
               dialect);
      }
      append_entity(datagrams.back(), pose, dialect);
    }
    return datagrams;
  };
}

}  // namespace earthrise::link::cigi
