#pragma once

#include "analysis/map_grid.h"
#include "analysis/sight.h"
#include "analysis/target.h"

namespace earthrise::analysis {

struct Panel {
  /// A `tracking` one faces the Sun. A `turning` one stands upright and turns about that axis.
  enum class Mount { fixed, tracking, turning };

  Mount mount = Mount::fixed;
  /// Degrees from level, and the azimuth that it faces.
  double tilt = 0;
  double azimuth = 0;

  /// Zero unless it is fixed.
  [[nodiscard]] glm::dvec3 normal_at(const LatLon& where) const;
  /// The cosine of the Sun on it, unless it is fixed; by the sine of the Sun's elevation.
  [[nodiscard]] double turned_cosine(double sine) const;
};

struct IlluminationQuestion {
  std::string target = "sun";
  Period period;
  double mast = 0;
  /// Each asks for one more result.
  std::optional<Panel> panel;
  std::optional<double> albedo;
};

void map_illumination(Study& study, const IlluminationQuestion& question, const MapChoice& area,
                      int azimuths);

/// Echoes a table of places with their results, and writes each one's time series if the study has a folder.
void tabulate_illumination(Study& study, const IlluminationQuestion& question, std::istream& places,
                           const std::string& name, std::ostream& out);

/// Plots and tabulates a site's skyline, with the tracks of the Sun and the companion body over any period.
void report_horizon(Study& study, const Site& site, const std::optional<Period>& period, int azimuths,
                    std::ostream& out);

}  // namespace earthrise::analysis
