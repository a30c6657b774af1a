#pragma once

#include "analysis/plots.h"
#include "analysis/study.h"

namespace earthrise::analysis {

struct Quantity {
  /// Of its files.
  std::string name;
  /// With the unit.
  std::string label;
};

/// Maps that are worked out together, tile by tile.
struct Maps {
  Georeference grid;
  int side = 0;
  std::string title;
  std::vector<Quantity> quantities;
  /// Gives a square of `side` cells for each quantity, one after another. It must depend on nothing but the
  /// study and the corner, and be safe from any thread.
  std::function<std::vector<float>(glm::ivec2 corner)> work_out;
  /// To draw on each plot.
  std::vector<Series> marks{};
};

/// Shares the tiles among the team and its threads, and writes a GeoTIFF and a plot of each quantity. Tiles
/// are kept in the study's folder until then, so the same study goes on where another stopped.
void write_maps(Study& study, const Maps& maps);

}  // namespace earthrise::analysis
