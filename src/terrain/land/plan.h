#pragma once

#include <array>

#include "terrain/land/vectors.h"

// What a scene says of the Earth's ground. Metres, with heights above sea level.
namespace earthrise::terrain {

enum class GroundKind { grass, soil, sand, snow, concrete, asphalt, water };

struct RunwayEnd {
  LatLon where;
  /// Absent: the ground's.
  std::optional<double> height{};
  /// Such as "24L".
  std::string designator{};
  /// From the end to its threshold.
  double displaced = 0;
};

struct RunwayPlan {
  std::array<RunwayEnd, 2> ends;
  double width = 45;
  GroundKind kind = GroundKind::asphalt;
  /// The rest is for its lights: the airfield's name, their step, and the PAPI's degrees.
  std::string name{};
  int step = 3;
  double glide_slope = 3;
  bool has_approach_lights = true;
};

struct Stand {
  /// From 0 to 1. Without the second, the climate chooses.
  float density = 1;
  std::optional<float> conifers;
  float height = 22;
};

/// With no shapes, it is everywhere.
template <class What>
struct Zone {
  std::vector<VectorShape> shapes;
  What what;
};

struct LandPlan {
  std::vector<RunwayPlan> runways;
  /// With the heights of their water, if those are known.
  std::vector<Zone<std::optional<double>>> lakes;
  std::vector<Zone<Stand>> forests;
  std::vector<Zone<GroundKind>> surfaces;
  /// Of buildings, which trees keep away from.
  std::vector<VectorShape> footprints;
};

}  // namespace earthrise::terrain
