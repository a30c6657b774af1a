#pragma once

#include <filesystem>

#include "analysis/map_grid.h"
#include "media/canvas.h"

namespace earthrise::analysis {

inline constexpr media::Ink sun_ink{230, 145, 0};
inline constexpr media::Ink earth_ink{30, 110, 200};
inline constexpr media::Ink ground_ink{125, 120, 115};
inline constexpr media::Ink warning_ink{210, 45, 45};

struct Series {
  /// An `area` is filled down to the bottom.
  enum class Style { line, dots, area };

  /// For the key; may be empty.
  std::string name;
  media::Ink ink;
  Style style = Style::line;
  std::vector<glm::dvec2> points{};
};

struct Graph {
  std::string label;
  /// Later ones lie on top.
  std::vector<Series> series;
};

/// Graphs over one another, along one x axis. Throws InputError.
void plot_graphs(const std::filesystem::path& file, const std::string& title, const std::string& x_label,
                 const std::vector<Graph>& graphs);

/// The cells of a picture of a map are so many of the map's wide.
[[nodiscard]] int plotted_stride(const Georeference& map);

/// `values` has a cell for each `plotted_stride`, and NaN for none. The series are in the map's pixels.
/// Throws InputError.
void plot_map(const std::filesystem::path& file, const std::string& title, const std::string& label,
              const Georeference& map, const Grid<float>& values, const std::vector<Series>& marks);

}  // namespace earthrise::analysis
