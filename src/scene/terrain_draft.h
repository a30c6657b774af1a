#pragma once

#include <filesystem>
#include <optional>

#include "command/schema.pb.h"
#include "geo/utm.h"
#include "scene/xml.h"

namespace earthrise::scene {

/// Merges a scene's `<terrain>` elements. Every function throws InputError.
class TerrainDraft {
 public:
  /// `bases` are the folders of the file being read, then of those that import it.
  void read(const Element& element, const std::vector<std::filesystem::path>& bases);

  /// Where an `xyz` lies. Call it once every element is read.
  [[nodiscard]] GridPlace place_on_grid(const Element& xyz, double east, double north);

  [[nodiscard]] command::Command finish() const;

 private:
  command::Terrain terrain_;
  std::optional<command::Raster> world_;
  std::optional<int> zone_;
  std::optional<LatLon> origin_;
  std::string grid_named_at_;
  std::optional<UtmGrid> grid_;
};

}  // namespace earthrise::scene
