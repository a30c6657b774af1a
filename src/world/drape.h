#pragma once

#include <glm/glm.hpp>

#include "geo/body.h"
#include "media/image.h"

namespace earthrise::command {
class Drape;
}

namespace earthrise::world {

/// Colours that lie over the ground, whatever its light.
struct Drape {
  /// As in terrain::FlatMap.
  glm::dmat3 place_from_up{1};
  /// Mipmaps, largest first.
  std::vector<media::Image> colours;
  /// With no pixels for none.
  media::Image legend;
};

/// Throws InputError.
[[nodiscard]] std::shared_ptr<const Drape> load_drape(const command::Drape& given, const Body& body);

}  // namespace earthrise::world
