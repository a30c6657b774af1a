#include "features/airfields.h"

#include <algorithm>
#include <regex>
#include <sstream>

#include "core/csv.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "geo/pose.h"

namespace earthrise::features {
namespace {
namespace surveying {

using terrain::GroundKind;
using terrain::RunwayPlan;

constexpr double foot = 0.3048;
constexpr double shortest = 30;
constexpr double longest = 12'000;

double length_of(const RunwayPlan& plan) {
  return glm::distance(to_planet(earth, {plan.ends[0].where, 0}), to_planet(earth, {plan.ends[1].where, 0}));
}

/// Absent unless it is a number from 1 to 36, and perhaps L, C or R.
std::optional<std::array<std::string, 2>> both_designators(std::string_view first) {
  static const std::regex form(R"((\d\d?)([lcr]?))");
  const std::string text = to_lower(trim(first));
  std::smatch parts;
  if (!std::regex_match(text, parts, form)) return {};
  const int number = std::stoi(parts[1]);
  if (number < 1 || number > 36) return {};
  const size_t side = parts[2].length() > 0 ? std::string_view("lcr").find(parts.str(2)) : 3;
  constexpr std::array sides{"L", "C", "R", ""};
  return std::array{fmt::format("{:02}{}", number, sides.at(side)),
                    fmt::format("{:02}{}", (number + 17) % 36 + 1, sides.at(side < 3 ? 2 - side : 3))};
}

std::string designator_by_heading(const RunwayPlan& plan) {
  const glm::dvec3 way =
      glm::conjugate(planet_from_ned(plan.ends[0].where)) *
      (to_planet(earth, {plan.ends[1].where, 0}) - to_planet(earth, {plan.ends[0].where, 0}));
  return std::to_string((std::lround(glm::degrees(std::atan2(way.y, way.x)) / 10) + 35) % 36 + 1);
}

void take_common_words(RunwayPlan& plan, const command::Airfield& words) {
  if (words.has_name()) plan.name = words.name();
  if (words.has_width()) plan.width = words.width();
  if (words.has_surface()) plan.kind = static_cast<GroundKind>(words.surface());
  if (words.has_step()) plan.step = words.step();
  if (words.has_glide_slope()) plan.glide_slope = words.glide_slope();
  plan.has_approach_lights = words.has_approach_lights()
                                 ? words.approach_lights()
                                 : plan.kind >= GroundKind::concrete && length_of(plan) >= 1200;
}

RunwayPlan given_runway(const command::Airfield& words) {
  if (!words.has_start() || !words.has_end() || words.has_ident())
    throw InputError("an airfield needs start and end, or else src and ident.");
  RunwayPlan plan{
      .ends = {{{{words.start().lat(), words.start().lon()}}, {{words.end().lat(), words.end().lon()}}}},
      .name = "airfield"};
  if (const double length = length_of(plan); !(length >= shortest && length <= longest))
    throw InputError("this runway is {:.0f} m long. Give ends from {} to {} m apart, as LAT,LON.", length,
                     shortest, longest);
  if (words.has_start_height()) plan.ends[0].height = words.start_height();
  plan.ends[1].height = words.has_end_height() ? words.end_height() : plan.ends[0].height;

  const auto names =
      both_designators(words.has_designator() ? words.designator() : designator_by_heading(plan));
  if (!names)
    throw InputError("designator={}: write a number from 1 to 36, and perhaps L, C or R.",
                     quote(words.designator()));
  // Further towards the poles, a compass may point any way.
  const int off = std::abs(std::stoi(names->front()) - std::stoi(designator_by_heading(plan)));
  if (std::abs(off - 18) < 5 && std::abs(words.start().lat()) < 60)
    throw InputError("designator={} is that of the other end. Swap start and end, or write {}.",
                     quote(words.designator()), names->back());
  if (plan.ends[0].height &&
      std::abs(plan.ends[1].height.value_or(0) - plan.ends[0].height.value_or(0)) > 0.3 * length_of(plan))
    throw InputError("this runway slopes by more than 30%. Check its heights.");
  for (const size_t end : {0, 1}) plan.ends.at(end).designator = names->at(end);
  return plan;
}

GroundKind kind_named(const std::string& text) {
  const auto starts = [&](std::initializer_list<std::string_view> stems) {
    return std::ranges::any_of(stems, [&](std::string_view stem) { return text.starts_with(stem); });
  };
  if (starts({"con", "pem", "cop"})) return GroundKind::concrete;
  if (starts({"turf", "gras", "grs", "gre", "sod"})) return GroundKind::grass;
  if (starts({"grav", "grv", "gvl", "dirt", "earth", "clay", "cla", "lat", "unp"})) return GroundKind::soil;
  if (starts({"san", "cor"})) return GroundKind::sand;
  if (starts({"sno", "ice"})) return GroundKind::snow;
  return starts({"wat"}) ? GroundKind::water : GroundKind::asphalt;
}

enum Cell : size_t { airport, width, surface, lighted, closed };
constexpr size_t first_of_ends = closed + 1;
enum EndCell : size_t { ident, lat, lon, elevation, displaced, end_cells };

/// Those in feet are plain numbers, since the unit is part of their names.
std::vector<csv::Column> runway_columns() {
  using csv::Quantity;
  std::vector<csv::Column> columns{{{"airport_ident"}},
                                   {{"width_ft"}, Quantity::plain, -1, 1e5, false},
                                   {.names = {"surface"}, .required = false},
                                   {.names = {"lighted"}, .required = false},
                                   {.names = {"closed"}, .required = false}};
  for (const std::string end : {"le_", "he_"}) {
    columns.push_back({.names = {end + "ident"}, .required = false});
    columns.push_back({{end + "latitude_deg"}, Quantity::plain, -90, 90});
    columns.push_back({{end + "longitude_deg"}, Quantity::plain, -360, 360});
    columns.push_back({{end + "elevation_ft"}, Quantity::plain, -2000, 3e4, false});
    columns.push_back({{end + "displaced_threshold_ft"}, Quantity::plain, 0, 3e4, false});
  }
  return columns;
}

/// Absent if it cannot be placed.
std::optional<RunwayPlan> listed_runway(const csv::Reader& table) {
  const auto text = [&](size_t cell) { return table.has(cell) ? to_lower(trim(table.text(cell))) : ""; };
  RunwayPlan plan{.kind = kind_named(text(surface)), .name = std::string(trim(table.text(airport)))};
  if (!text(width).empty() && table.number(width) > 0)
    plan.width = std::clamp(foot * table.number(width), 5.0, 200.0);
  if (text(lighted) == "0" || text(lighted) == "false") plan.step = 0;
  for (const size_t end : {0, 1}) {
    const size_t first = first_of_ends + end * end_cells;
    if (text(first + lat).empty() || text(first + lon).empty()) return {};
    terrain::RunwayEnd& it = plan.ends.at(end);
    it.where = {table.number(first + lat), table.number(first + lon)};
    if (!text(first + elevation).empty()) it.height = foot * table.number(first + elevation);
    if (!text(first + displaced).empty()) it.displaced = foot * table.number(first + displaced);
  }
  const double length = length_of(plan);
  if (length < shortest || length > longest || plan.kind == GroundKind::water) return {};
  const auto names = both_designators(both_designators(text(first_of_ends)) ? text(first_of_ends)
                                                                            : designator_by_heading(plan));
  for (const size_t end : {0, 1}) {
    plan.ends.at(end).designator = names.value_or(std::array<std::string, 2>()).at(end);
    plan.ends.at(end).displaced = std::min(plan.ends.at(end).displaced, 0.45 * length);
  }
  return plan;
}

std::vector<RunwayPlan> listed_runways(const command::Airfield& words, std::vector<std::string>& skipped) {
  if (!words.has_ident() || words.has_start() || words.has_end() || words.has_designator() ||
      words.has_start_height() || words.has_end_height())
    throw InputError(
        "with src, an airfield needs an ident such as \"KSEA\", and has no ends or designator of its own.");
  std::vector<std::string> wanted;
  for (const std::string_view name : split(words.ident(), ", ")) {
    if (!name.empty()) wanted.push_back(to_lower(name));
  }

  std::istringstream stream(read_file(words.src()));
  csv::Reader table(stream, words.src(), runway_columns());
  std::vector<RunwayPlan> plans;
  while (table.next_row()) {
    if (std::ranges::count(wanted, to_lower(trim(table.text(airport)))) == 0) continue;
    if (table.has(closed) &&
        (trim(table.text(closed)) == "1" || to_lower(trim(table.text(closed))) == "true"))
      continue;
    if (std::optional<RunwayPlan> plan = listed_runway(table)) {
      plans.push_back(std::move(*plan));
    } else {
      skipped.push_back(fmt::format("{} {}", table.text(airport),
                                    table.has(first_of_ends) ? table.text(first_of_ends) : ""));
    }
  }
  for (const std::string& name : wanted) {
    if (std::ranges::none_of(plans, [&](const RunwayPlan& plan) { return to_lower(plan.name) == name; }))
      throw InputError(
          "{}: it has no open runway of {} on land, with a place for both ends. Check the ident, or give "
          "start and "
          "end.",
          words.src(), quote(name));
  }
  return plans;
}

}  // namespace surveying
}  // namespace

std::vector<terrain::RunwayPlan> runways_of(const command::Airfield& words,
                                            std::vector<std::string>& skipped) {
  std::vector<terrain::RunwayPlan> plans = words.has_src() ? surveying::listed_runways(words, skipped)
                                                           : std::vector{surveying::given_runway(words)};
  for (terrain::RunwayPlan& plan : plans) surveying::take_common_words(plan, words);
  return plans;
}

// ICAO Annex 14, table 5-1.
double aiming_distance(double runway_length) {
  if (runway_length < 800) return std::min(150.0, runway_length / 4);
  return runway_length < 1200 ? 250 : (runway_length < 2400 ? 300 : 400);
}

}  // namespace earthrise::features
