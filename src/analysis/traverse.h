#pragma once

#include "analysis/map_grid.h"
#include "analysis/route_search.h"
#include "analysis/target.h"

namespace earthrise::analysis {

struct TraverseQuestion {
  /// A table of lat, lon and any dwell; and files of polygons.
  Path waypoints;
  std::vector<Path> keep_out;
  /// It starts at the first instant and must end by the last. The sky is looked at once a step.
  Period period;
  /// Metres a second on the map, and degrees.
  double speed = 0.1;
  double most_slope = 20;
  /// Metres up to its panel and its antenna.
  double mast = 1;
  /// Watt hours; absent if energy is no limit.
  std::optional<double> battery;
  std::optional<double> charge;
  double reserve = 0;
  /// Watts: from the whole Sun, and used on the move and at rest.
  double solar = 0;
  double driving = 0;
  double idle = 0;
  /// Hours in a row.
  std::optional<double> most_shadow;
  std::optional<double> most_silence;
};

/// A question, as a problem on a map.
struct Traverse {
  Georeference map;
  RouteProblem problem;
  /// Seconds in a tick, and watt hours in a unit of energy.
  double tick = 1;
  double unit = 1;
  /// For each cell: the steepest slope around it in degrees, or NaN with no data; and 1 if it is kept out of.
  Grid<float> slopes;
  std::vector<uint8_t> fenced;
};

/// With no places in `area`, it takes the waypoints and some ground around them.
[[nodiscard]] Traverse pose_traverse(const Study& study, const TraverseQuestion& question, MapChoice area);
/// Throws an InputError that names the limit in the way, if there is no route.
[[nodiscard]] std::vector<Action> solve_traverse(const Study& study, const TraverseQuestion& question,
                                                 const Traverse& traverse);
/// Writes its files, and a row of totals.
void report_route(Study& study, const TraverseQuestion& question, const Traverse& traverse,
                  const std::vector<Action>& route, std::ostream& out);

}  // namespace earthrise::analysis
