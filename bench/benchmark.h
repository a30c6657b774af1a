#pragma once

#include <filesystem>
#include <string>
#include <variant>
#include <vector>

#include "core/log.h"

// docs/performance.md gives each benchmark's method. One that finds its own measurement unsound throws.
namespace earthrise::bench {

struct Context {
  /// The 90 m DEM of Mt Rainier.
  std::filesystem::path rainier;
  /// An OpenFlight aircraft with two levels and moving parts.
  std::filesystem::path cessna;
  /// Where generated rasters are kept between runs.
  std::filesystem::path scratch;
  /// Where to save pictures; empty for nowhere.
  std::filesystem::path pictures;
  Log& log;
};

struct Figure {
  /// It ends with the unit.
  std::string name;
  std::variant<double, std::string> value;
};

struct Goal {
  std::string statement;
  bool met = false;
};

/// Less is better, for `ours` and for `peer`.
struct Result {
  double ours = 0;
  double peer = 0;
  std::string unit;
  /// Empty if there is no peer, and then `ours` and `peer` mean nothing.
  std::string peer_is;
  std::vector<Figure> figures;
  std::vector<Goal> targets;
  /// In Markdown.
  std::string tables;
};

[[nodiscard]] Result terrain_frame(const Context& context);
[[nodiscard]] Result paging(const Context& context);
[[nodiscard]] Result first_frame(const Context& context);
[[nodiscard]] Result lights(const Context& context);
[[nodiscard]] Result moon_ground(const Context& context);
[[nodiscard]] Result reference(const Context& context);
[[nodiscard]] Result passes(const Context& context);
[[nodiscard]] Result entities(const Context& context);
[[nodiscard]] Result model_load(const Context& context);
[[nodiscard]] Result line_of_sight(const Context& context);
[[nodiscard]] Result height_query(const Context& context);
[[nodiscard]] Result recording(const Context& context);
[[nodiscard]] Result horizon(const Context& context);
[[nodiscard]] Result channels(const Context& context);
[[nodiscard]] Result weather(const Context& context);
[[nodiscard]] Result cockpit(const Context& context);
[[nodiscard]] Result scaling(const Context& context);
[[nodiscard]] Result client(const Context& context);

}  // namespace earthrise::bench
