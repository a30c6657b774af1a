#pragma once

#include <glm/glm.hpp>
#include <vector>

#include "media/image.h"

// Trees 1 tall, with z up from their feet.
namespace earthrise::render {

/// Two broadleaves, and then two conifers.
inline constexpr int tree_kinds = 4;
/// Each is pictured from so many elevations, evenly from level to straight above.
inline constexpr int tree_views = 4;

struct Bough {
  glm::vec3 centre;
  float radius;
  /// Of the crown there.
  glm::vec3 outward;
  /// The share of the light that reaches it.
  float openness;
};

struct TreeShape {
  std::vector<Bough> boughs;
  /// Of its crown.
  float radius;
  bool is_conifer;

  /// Half the height of its picture, from an elevation with this sine.
  [[nodiscard]] float half_height(float sine) const;
};

[[nodiscard]] std::vector<TreeShape> tree_shapes();

/// A column for each kind and a row for each view. A last row has a bough of each sort, and a trunk. Red and
/// green hold the normal to the right and up, blue the openness, and alpha the cover, by which the others are
/// multiplied.
[[nodiscard]] media::Image tree_atlas(const std::vector<TreeShape>& shapes);

inline constexpr int leafy_cell = tree_kinds * tree_views;
inline constexpr int needled_cell = leafy_cell + 1;
inline constexpr int trunk_cell = leafy_cell + 2;

}  // namespace earthrise::render
