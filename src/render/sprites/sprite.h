#pragma once

#include <algorithm>
#include <vector>

#include "render/shading/outlook.h"

namespace earthrise::render {

/// Something small and clear, which faces the eye. It is the twin of the block in sprite.vert. Metres, along
/// the planet's axes.
struct Sprite {
  /// A streak and a tail run along `axis`; a tail fades towards its end.
  enum class Shape : uint32_t { puff, picture, streak, tail };

  /// From the eye.
  glm::vec3 offset{0};
  float radius = 0;
  /// From its middle to its end.
  glm::vec3 axis{0};
  /// With none, it only adds light.
  float opacity = 0;
  glm::vec3 albedo{0};
  float angle = 0;
  /// Exposed radiance, which a picture holds under `ceiling`.
  glm::vec3 emitted{0};
  float ceiling = 3;
  /// It fades out as it nears this plane, whose value at an offset and 1 is the height over it.
  glm::vec4 ground{0, 0, 0, 1e9F};
  Shape shape = Shape::streak;
  uint32_t seed = 0;
  /// Of a picture.
  const media::Image* picture = nullptr;
};
static_assert(sizeof(Sprite) == 96);

/// The sprites that one view may see.
class Sprites {
 public:
  explicit Sprites(const Outlook& outlook) : outlook_(outlook) {
    std::ranges::copy(optics::side_normals(outlook.view), sides_.begin());
  }

  [[nodiscard]] const Outlook& outlook() const { return outlook_; }
  [[nodiscard]] std::vector<Sprite>& all() { return all_; }

  /// Of a ball about an offset.
  [[nodiscard]] bool may_see(const glm::vec3& offset, float radius) const {
    return std::ranges::all_of(sides_,
                               [&](const glm::vec3& inward) { return glm::dot(offset, inward) >= -radius; });
  }

  void add(const Sprite& sprite) {
    if (may_see(sprite.offset,
                1.5F * sprite.radius + glm::length(sprite.axis) + 0.01F * glm::length(sprite.offset)))
      all_.push_back(sprite);
  }

 private:
  const Outlook& outlook_;
  std::array<glm::vec3, 4> sides_{};
  std::vector<Sprite> all_;
};

}  // namespace earthrise::render
