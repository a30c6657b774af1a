#pragma once

#include <map>
#include <span>
#include <vector>

#include "command/poses.h"

// VSAP datagrams to poses and back, as docs/vsap.md describes them. Pure functions.
namespace earthrise::link::vsap {

inline constexpr int default_model_geo_type = 1;
/// As many as fit one UDP datagram.
inline constexpr size_t max_poses_per_datagram = 1169;

struct TypeTable {
  int model_geo = default_model_geo_type;
  /// Bytes of data after the object's header.
  std::map<int, size_t> object_sizes;
  /// Bytes of the whole setup object.
  std::map<int, size_t> setup_sizes;
};

/// Why a datagram could not be read to its end.
enum class Fault {
  none,
  /// It is cut short, or a count is impossible. Nothing in it is used.
  malformed,
  /// A type has no size and `iLen` is of no help. The poses before it are used.
  unlisted_object,
  unlisted_setup
};

struct Decoded {
  /// Angles are in degrees.
  std::vector<command::HostPose> poses;
  /// Poses left out for a NaN, an infinity or an impossible place.
  size_t invalid_poses = 0;
  Fault fault = Fault::none;
  int unlisted_type = 0;
  bool wants_reply = false;
  float version = 0;
};

[[nodiscard]] Decoded decode(std::span<const std::byte> datagram, const TypeTable& types);

/// One MODEL_GEO object for each pose; give at most `max_poses_per_datagram`.
[[nodiscard]] std::vector<std::byte> encode(std::span<const command::HostPose> poses,
                                            int model_geo_type = default_model_geo_type);
/// A bare header, which asks for no reply itself.
[[nodiscard]] std::vector<std::byte> encode_reply(float version);

}  // namespace earthrise::link::vsap
