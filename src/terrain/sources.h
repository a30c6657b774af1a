#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "geo/planet.h"
#include "terrain/moonscape/regolith.h"

namespace earthrise::terrain {

class Inlay;
struct LandPlan;
struct MoonscapePlan;

enum class Role { elevation, imagery };

/// One raster that the user named, and what they said about it.
struct Source {
  std::filesystem::path path;
  /// Absent: colour, palette and 8-bit rasters are imagery, and the others elevation.
  std::optional<Role> role;
  /// Metres per stored unit. Absent: as the file says, or else metres.
  std::optional<double> unit;
  /// `sea_level` or `ellipsoid`. Absent: as the file says, or else sea level.
  std::optional<Datum> datum;
  /// Whether all (true) or none (false) of the ground at or below sea level is sea. Absent: worked out.
  std::optional<bool> sea;
  /// A coordinate system in any form that GDAL reads, in place of the file's own.
  std::string crs;
  /// The outer edges as west, south, east, north, in place of the file's own. With no system they are
  /// degrees.
  std::optional<glm::dvec4> bounds;
  /// Where it was named, such as "scene.xml:4"; it starts error messages.
  std::string named_at;
};

/// Everything that the ground is made from. Later sources win ties.
struct Sources {
  /// Absent: the body of the rasters' coordinate systems, or the Earth when there are none.
  std::optional<BodyKind> body;
  /// A path may be a folder, which stands for every raster under it.
  std::vector<Source> rasters;
  /// They lie over all the rasters.
  std::vector<std::shared_ptr<const Inlay>> inlays{};
  /// Only the Moon can have these, and they imply it where nothing else tells the body.
  std::shared_ptr<const MoonscapePlan> moonscape{};
  std::optional<Regolith> regolith{};
  /// Only the Earth can have this.
  std::shared_ptr<const LandPlan> land{};
};

}  // namespace earthrise::terrain
