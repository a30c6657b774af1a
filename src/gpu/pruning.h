#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <vector>

namespace earthrise::gpu {

/// SPIR-V. The fragment shader may be empty.
struct PrunedShaders {
  std::vector<uint32_t> vertex;
  std::vector<uint32_t> fragment;
  /// The locations of the vertex attributes that are still read.
  std::set<uint32_t> attributes;
};

/// Gives the specialization constants these values, by their ids, and takes out all that is then dead: code,
/// varyings and attributes. Mesa's software driver would spend time on every varying that is declared, and
/// keep megabytes of dead code with each pipeline.
/// Absent if the optimizer cannot do it.
[[nodiscard]] std::optional<PrunedShaders> pruned(std::span<const uint32_t> vertex,
                                                  std::span<const uint32_t> fragment,
                                                  std::span<const int32_t> constants);

}  // namespace earthrise::gpu
