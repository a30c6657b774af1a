#pragma once

#include <map>
#include <set>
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
  /// Those of the listed types whose bytes are wanted.
  std::set<int> kept_objects;
  std::set<int> kept_setups;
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

/// An object or a setup object of a private type.
struct Kept {
  bool is_setup = false;
  int type = 0;
  /// A setup object has those of its object.
  int index = 0;
  double time = 0;
  /// Part of the datagram: an object's data, or all of a setup object.
  std::span<const std::byte> bytes;
};

struct Decoded {
  /// Angles are in degrees.
  std::vector<command::HostPose> poses;
  std::vector<Kept> kept;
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
/// A header, which asks for no reply itself, and the objects.
[[nodiscard]] std::vector<std::byte> encode_reply(float version, std::span<const Kept> objects = {});

}  // namespace earthrise::link::vsap
