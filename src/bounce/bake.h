#pragma once

#include "bounce/bake_cache.h"
#include "bounce/props.h"

// A *lit* model is a copy with the same nodes, whose large triangles are cut up and whose vertices hold
// light. It is drawn in place of its source.
namespace earthrise::bounce {

using LitModel = std::shared_ptr<const model::Model>;

/// A lit model that holds only how open each vertex is to the sky. A moving part shades only itself, so this
/// holds in any posture. Null if it has no hollows or too many triangles, or if a stop is requested.
[[nodiscard]] LitModel with_hollows(const model::Model& model, const query::Device& device,
                                    const std::stop_token& stop = {});

struct BakedProp {
  Prop prop;
  /// Of its controls; and those whose parts are not shown, or null.
  std::vector<double> values;
  std::shared_ptr<const std::vector<int>> hidden{};

  bool operator==(const BakedProp&) const = default;
};

/// Entities that light and shade each other, with the lamps and a distant light, all in one frame.
struct BakeQuestion {
  std::vector<BakedProp> members;
  std::vector<Lamp> lamps{};
  /// 0 for none.
  glm::vec3 to_key{0};

  bool operator==(const BakeQuestion&) const = default;
};

/// One for each member; none if a stop is requested. Throws InputError if they have too many triangles.
[[nodiscard]] std::vector<LitModel> bake(const BakeQuestion& question, const query::Device& device,
                                         const BakeCache& cache, const std::stop_token& stop = {});

}  // namespace earthrise::bounce
