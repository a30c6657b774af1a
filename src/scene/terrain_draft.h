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
  /// A `<database>`, in a file in `base`.
  void read_database(const Element& element, const std::filesystem::path& base);

  /// Sets `position` from an element that holds `EAST,NORTH,HEIGHT`, once every `<terrain>` has been read.
  /// Returns the degrees that turn a heading from grid north there into one from true north.
  double place_on_grid(const Element& xyz, command::Position& position);

  [[nodiscard]] command::Command finish() const;

 private:
  /// Any of the elements of docs/land.md.
  void read_land(const Element& element, const std::vector<std::filesystem::path>& bases);

  command::Terrain terrain_;
  std::optional<command::Raster> world_;
  std::optional<int> zone_;
  std::optional<LatLon> origin_;
  std::string grid_named_at_;
  std::optional<UtmGrid> grid_;
};

}  // namespace earthrise::scene
