#pragma once

#include "terrain/moonscape/rock.h"
#include "trace/plan.h"
#include "trace/surface.h"

namespace earthrise::trace {

/// Places in it are in the tile's 0..1.
struct Plot {
  terrain::TileKey key;
  /// Offsets, in `plot_side` rows of `plot_side`; then one more, which Embree reads past the end.
  std::vector<glm::vec3> vertices;
  /// The colour texture of the tile at `paint_key`, which holds this one. Null if all is of one albedo.
  terrain::TileKey paint_key;
  const std::vector<glm::u8vec4>* paint = nullptr;

  [[nodiscard]] glm::vec3 point_at(glm::vec2 place) const;
};

struct StandingRock {
  uint32_t shape;
  glm::mat4x3 offset_from_shape;
  glm::vec3 albedo;
};

/// The whole planet as one closed surface of flat facets, with its rocks. Safe from any thread.
class Land {
 public:
  /// The subject must have ground, which must outlive this. Reads from disk.
  Land(const Subject& subject, const Crew& crew, Log& log);

  [[nodiscard]] const std::vector<Plot>& plots() const { return plots_; }
  [[nodiscard]] const std::vector<StandingRock>& rocks() const { return rocks_; }

  /// Where a ray has met a facet of a plot. `facet` is its normal, of any length and sign. From beneath, it
  /// is black.
  [[nodiscard]] Surface surface_at(const Plot& plot, glm::vec2 place, const glm::vec3& point,
                                   const glm::vec3& facet, const glm::vec3& direction, float slack) const;

 private:
  void paint(const Plan& plan, const Crew& crew);
  /// The albedo, and the share of water.
  [[nodiscard]] glm::vec4 colour_at(const Plot& plot, glm::vec2 place) const;
  [[nodiscard]] std::vector<StandingRock> rocks_on(const Plot& plot) const;
  void add_grain(Surface& surface, const Plot& plot, glm::vec2 place, const glm::vec3& point) const;

  const terrain::Layers& layers_;
  glm::dvec3 eye_;
  /// The eye's forward axis, over the tangent that a pixel spans.
  glm::vec3 focus_;
  /// Empty if the ground has no grain.
  terrain::SoilTexture soil_;
  std::vector<Plot> plots_;
  std::vector<std::vector<glm::u8vec4>> paints_;
  std::vector<StandingRock> rocks_;
};

}  // namespace earthrise::trace
