#pragma once

#include <array>
#include <functional>
#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>
#include <map>
#include <memory>
#include <string>

#include "media/image.h"

// Turns the maps that files hold into those of a `Material`.
namespace earthrise::model {

/// May be null.
using Map = std::shared_ptr<const media::Image>;
using Texel = glm::u8vec4;

/// Decodes sRGB to 0..1. Alpha is only scaled.
[[nodiscard]] glm::vec4 light_of(Texel texel);
[[nodiscard]] Texel texel_of_light(const glm::vec4& light);
/// As above, for maps that are not sRGB.
[[nodiscard]] glm::vec4 data_of(Texel texel);
[[nodiscard]] Texel texel_of_data(const glm::vec4& data);

/// The fraction of the image's texels that pass.
[[nodiscard]] double share_of(const media::Image& image, const std::function<bool(Texel)>& test);

/// Makes each map once, however many of a model's materials ask for it.
class MapMaker {
 public:
  using Sources = std::array<Map, 3>;
  using Texels = std::array<Texel, 3>;

  /// A map as large as the largest source, or null if they all are. A null source reads as white. `recipe`
  /// must name `mix` and every value that it captures.
  Map combined(const std::string& recipe, const Sources& sources,
               const std::function<Texel(const Texels&)>& mix);

  /// `bumps` itself if its pixels are normals. Otherwise they are heights, with white above black by 1/200 of
  /// the map's width.
  Map normals_from(const Map& bumps);

 private:
  std::map<std::pair<std::string, Sources>, Map> made_;
};

}  // namespace earthrise::model
