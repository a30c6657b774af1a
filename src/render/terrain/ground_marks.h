#pragma once

#include "render/pass.h"
#include "terrain/land/ball_tree.h"
#include "terrain/tiles/tile.h"

namespace earthrise::render {

/// The runways and wakes that are nearest to one eye.
class GroundMarks {
 public:
  explicit GroundMarks(const Outlook& outlook);

  /// For the block in marks.glsl, which explains it.
  [[nodiscard]] std::span<const std::byte> bytes() const { return std::as_bytes(std::span(&block_, 1)); }

  /// Those that it needs for them, for waves, and for rain and snow.
  [[nodiscard]] Features features_for(const terrain::TileShape& tile) const;

 private:
  struct RunwayMark {
    glm::vec4 along;
    glm::vec4 right;
    glm::vec3 albedo;
    float painted;
    glm::vec2 size;
    glm::vec2 displaced;
    glm::vec2 aims;
    glm::uvec2 signs;
  };

  struct WakePiece {
    glm::vec4 ends;
    glm::vec4 behind_and_ages;
    glm::vec4 hull_and_speed;
  };

  struct Block {
    int32_t runway_count = 0;
    int32_t wake_count = 0;
    alignas(16) std::array<RunwayMark, 16> runways{};
    std::array<WakePiece, 64> wakes{};
  };

  void add_runways(const Outlook& outlook);
  void add_wake(const world::Entity& ship, const Outlook& outlook);

  const features::Weather& weather_;
  const optics::View& view_;
  Block block_;
  std::vector<terrain::Ball> runways_;
  std::vector<terrain::Ball> wakes_;
};

}  // namespace earthrise::render
