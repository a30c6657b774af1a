#pragma once

#include "render/shading/outlook.h"
#include "render/shadows/clearance_store.h"
#include "render/stage.h"

namespace earthrise::render {

/// The key light's clearance over a tile: a map, and degrees to add to it.
struct TileClearance {
  /// Whose map it is: the textured tile's, or an ancestor's.
  terrain::TileKey key;
  gpu::Texture map;
  gpu::Texture bounce;
  float shift = terrain::clearance_range;
  /// Otherwise the map is 0 all over.
  bool varies = false;
  std::shared_ptr<const void> keeper;

  [[nodiscard]] bool is_all_lit() const { return !varies && shift >= terrain::clearance_range / 2; }
};

/// The same over an entity: degrees at the eye's level, and how many more for each metre above that.
using EntityClearance = glm::vec2;
inline constexpr EntityClearance entity_in_the_open{terrain::clearance_range, 0};

/// The shadows that terrain casts in the key light, as far as they are known. It never waits.
/// Each frame: any questions, `upload` before their answers are drawn, and then `end_frame`.
class TerrainShadows {
 public:
  TerrainShadows(const Stage& stage, gpu::Commands& setup, std::shared_ptr<const terrain::Ground> ground,
                 bool live);

  /// Degrees of clearance at the eye of a frame's nth view.
  [[nodiscard]] double at_eye(const Outlook& outlook, size_t view);
  /// Ask for the nearest first.
  [[nodiscard]] TileClearance over(const Outlook& outlook, const terrain::TileShape& tile);
  [[nodiscard]] EntityClearance over(const Outlook& outlook, const world::Entity& entity);

  void upload(gpu::Commands& commands) { store_.upload(commands); }
  /// Returns how many of the frame's answers were not final.
  int end_frame();
  /// For settling offline: until more answers are ready, or for about `timeout`.
  void wait(std::chrono::milliseconds timeout);

 private:
  struct Source {
    std::optional<terrain::ShadowPager> pager;
    bool in_frame = false;
  };
  [[nodiscard]] terrain::ShadowPager& pager_for(const Outlook& outlook);

  const Stage& stage_;
  std::shared_ptr<const terrain::Ground> ground_;
  bool live_;
  vk::UniqueSampler sampler_;
  ClearanceStore store_;
  /// The Sun, and the companion.
  std::array<Source, 2> sources_;
};

}  // namespace earthrise::render
