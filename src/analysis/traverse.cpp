#include "analysis/traverse.h"

#include <sstream>

#include "analysis/keep_out.h"
#include "analysis/sight.h"
#include "analysis/tile_sky.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "terrain/surface/layers.h"

namespace earthrise::analysis {
namespace {
namespace planning {

struct Waypoint {
  LatLon where;
  double dwell = 0;
};

std::vector<Waypoint> read_waypoints(const Study& study, const Path& file) {
  std::istringstream text(read_file(file));
  std::vector<Waypoint> waypoints;
  csv::Reader reader(text, file.string(),
                     {csv::latitude_column(),
                      csv::longitude_column(),
                      {{"dwell", "dwell_time"}, csv::Quantity::time, 0, 1e9, false}});
  for (const std::string& heading : reader.header()) {
    if (!reader.has(2) && to_lower(heading).find("dwell") != std::string::npos)
      throw InputError("{}: the column {} is not understood. Name it dwell (s), dwell (min) or dwell (h).",
                       file.string(), quote(heading));
  }
  while (reader.next_row()) {
    waypoints.push_back({{reader.number(0), reader.number(1)},
                         reader.has(2) && !trim(reader.text(2)).empty() ? reader.number(2) : 0});
    if (study.ground().at(waypoints.back().where).source.empty())
      reader.reject(0, "lies where there are no heights. Check that it is the latitude.");
  }
  if (waypoints.size() < 2)
    throw InputError("{}: a route needs two rows or more: its start, and where it goes.", file.string());
  return waypoints;
}

MapChoice area_around(const Study& study, const std::vector<Waypoint>& waypoints, MapChoice area) {
  if (!area.places.empty()) return area;
  double widest = 0;
  for (const Waypoint& it : waypoints) {
    area.places.push_back(it.where);
    widest = std::max(widest, terrain::angle_between(up_at(it.where), up_at(waypoints[0].where)) *
                                  study.body().equatorial_radius);
  }
  area.margin = std::max(0.4 * widest, 20 * map_grid(study.ground(), area).resolution());
  return area;
}

/// A cell of bilinear ground is steepest at a corner. No move leaves the four cells around either of its
/// ends.
float steepest_around(const Posts& posts, const glm::dmat2& pixels_from_metres, glm::ivec2 post) {
  double steepest = 0;
  for (int n = 0; n < 16; ++n) {
    const glm::ivec2 cell = post - glm::ivec2(n & 1, n >> 1 & 1);
    const glm::ivec2 corner = cell + glm::ivec2(n >> 2 & 1, n >> 3);
    if (posts.has_data.at(corner.x, corner.y) == 0) return NAN;
    const Grid<double>& it = posts.heights;
    const glm::dvec2 rise(it.at(cell.x + 1, corner.y) - it.at(cell.x, corner.y),
                          it.at(corner.x, cell.y + 1) - it.at(corner.x, cell.y));
    steepest = std::max(steepest, glm::length(rise * pixels_from_metres));
  }
  return static_cast<float>(glm::degrees(std::atan(steepest)));
}

/// Calls `visit` with each cell's place in the tile, and in the map.
template <class Visit>
void for_each_cell(const Georeference& map, glm::ivec2 corner, int side, const Visit& visit) {
  const glm::ivec2 size = glm::min(map.size() - corner, side);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x)
      visit(glm::ivec2(x, y), static_cast<size_t>(corner.y + y) * map.size().x + corner.x + x);
  }
}

void find_slopes(const Study& study, Traverse& traverse) {
  constexpr int side = 16;
  const std::vector<glm::ivec2> corners = tile_corners(traverse.map, side);
  traverse.slopes = Grid<float>(traverse.map.size());
  study.crew().share(corners.size(), [&](size_t n) {
    const Posts posts = posts_of(study.ground(), traverse.map, corners[n] - 1, side + 2);
    const glm::dmat2 pixels_from_metres =
        glm::inverse(MapFrame(traverse.map, study.body(), corners[n] + side / 2).metres_from_pixels);
    for_each_cell(traverse.map, corners[n], side, [&](glm::ivec2 post, size_t cell) {
      traverse.slopes.cells[cell] = steepest_around(posts, pixels_from_metres, post + 1);
    });
  });
}

/// Each step gets the worse sky of its two ends.
void find_skies(const Study& study, const TraverseQuestion& question, Traverse& traverse) {
  constexpr int azimuths = 360;
  RouteProblem& problem = traverse.problem;
  const size_t steps = problem.last_tick / problem.ticks_in_step + 1;
  if (steps * problem.open.size() > study.terms().memory / 4)
    throw InputError(
        "the sky of {} cells at {} times needs more memory. Give a coarser --resolution, longer steps, or "
        "more --memory.",
        problem.open.size(), steps);
  const double step = problem.ticks_in_step * traverse.tick;
  const Period ends{
      question.period.from, {question.period.from.seconds + (static_cast<double>(steps) + 0.5) * step}, step};
  const std::array targets{Target(study, "sun"),
                           Target(study, study.body().kind == BodyKind::moon ? "earth" : "moon")};
  const std::array sights{targets[0].over(ends), targets[1].over(ends)};
  const int side = tile_side_of(traverse.map, study.body());
  const std::vector<glm::ivec2> corners = tile_corners(traverse.map, side);
  problem.skies.resize(steps * problem.open.size());
  study.share(corners.size(), "tile", [&](size_t tile) {
    const TileSky sky(study.ground(), traverse.map, corners[tile], side, question.mast, azimuths);
    const auto shares_at = [&](size_t n) {
      std::array<Grid<float>, 2> shares{Grid<float>(glm::ivec2(side)), Grid<float>(glm::ivec2(side))};
      for (size_t i = 0; i < 2; ++i)
        sky.find_shares(sky.aim_at(targets[i], sights[i][n]), 0, shares[i].cells);
      return shares;
    };
    std::array<Grid<float>, 2> before = shares_at(0);
    for (size_t n = 0; n < steps; ++n) {
      std::array<Grid<float>, 2> after = shares_at(n + 1);
      for_each_cell(traverse.map, corners[tile], side, [&](glm::ivec2 post, size_t cell) {
        const auto least = [&](size_t i) {
          return std::min(before[i].at(post.x, post.y), after[i].at(post.x, post.y));
        };
        const bool has_contact = study.body().kind == BodyKind::earth || least(1) >= 0.5F;
        problem.skies[n * problem.open.size() + cell] =
            static_cast<uint8_t>(least(0) * RouteProblem::full_sun) |
            (has_contact ? RouteProblem::contact : 0);
      });
      before = std::move(after);
    }
  });
}

int ticks_within(double seconds, double tick) {
  return static_cast<int>(std::min(std::floor(seconds / tick + 1e-9), 1e9));
}
int ticks_for(double seconds, double tick) {
  return static_cast<int>(std::min(std::ceil(seconds / tick - 1e-9), 1e9));
}

void set_times(const Study& study, const TraverseQuestion& question, Traverse& traverse) {
  constexpr int most_ticks = 2'000'000;
  glm::dvec3 lengths(0);
  for (int n = 0; n < 9; ++n) {
    const glm::dmat2 cell =
        MapFrame(traverse.map, study.body(), glm::dvec2(glm::ivec2(n % 3, n / 3) * traverse.map.size()) / 2.0)
            .metres_from_pixels;
    lengths = glm::max(lengths, {glm::length(cell[0]), glm::length(cell[1]),
                                 std::max(glm::length(cell[0] + cell[1]), glm::length(cell[0] - cell[1]))});
  }
  // Square cells differ by rounding, which must not cost one way a tick.
  const double half_cell = 1.002 * std::min(lengths.x, lengths.y) / question.speed / 2;
  const double tick = traverse.tick = half_cell / std::ceil(half_cell / question.period.step);
  RouteProblem& problem = traverse.problem;
  for (int way = 0; way < 3; ++way) problem.move_ticks[way] = ticks_for(lengths[way] / question.speed, tick);
  problem.ticks_in_step = std::max(ticks_within(question.period.step, tick), 1);
  problem.last_tick = ticks_within(question.period.to.seconds - question.period.from.seconds, tick);
  if (problem.last_tick > most_ticks)
    throw InputError(
        "the rover could cross a million cells in that period, which is too fine to plan. Shorten it, or "
        "give a coarser --resolution.");
  if (question.most_shadow) problem.most_dark = ticks_within(*question.most_shadow * 3600, tick);
  if (question.most_silence) problem.most_silent = ticks_within(*question.most_silence * 3600, tick);
}

/// Every rounding goes against the rover.
void set_energies(const TraverseQuestion& question, Traverse& traverse) {
  if (!question.battery) return;
  const double charge = question.charge.value_or(*question.battery);
  if (charge > *question.battery || question.reserve > charge)
    throw InputError("--charge must lie between --reserve and --battery.");
  traverse.unit = *question.battery * 1e-9;
  const auto units = [&](double watt_hours) {
    return static_cast<int64_t>(std::min(watt_hours / traverse.unit, 1e15));
  };
  const auto used = [&](double watts) { return watts > 0 ? units(watts * traverse.tick / 3600) + 1 : 0; };
  RouteProblem& problem = traverse.problem;
  problem.capacity = units(*question.battery);
  problem.charge = units(charge);
  problem.reserve = std::min(units(question.reserve) + 1, problem.charge);
  problem.solar = units(question.solar * traverse.tick / 3600);
  problem.driving = used(question.driving);
  problem.idle = used(question.idle);
}

std::vector<uint8_t> open_cells(const Traverse& traverse, double most_slope, bool with_fences) {
  std::vector<uint8_t> open(traverse.fenced.size());
  for (size_t cell = 0; cell < open.size(); ++cell)
    open[cell] =
        traverse.slopes.cells[cell] <= most_slope && !(with_fences && traverse.fenced[cell] != 0) ? 1 : 0;
  return open;
}

/// Throws if the ground alone leaves no way in time.
void require_way(const TraverseQuestion& question, const Traverse& traverse) {
  RouteProblem ground{.size = traverse.problem.size, .move_ticks = traverse.problem.move_ticks};
  const std::vector<RouteProblem::Stop>& stops = traverse.problem.stops;
  double ticks = stops[0].dwell;
  for (size_t n = 1; n < stops.size(); ++n) {
    const auto ticks_with = [&](double most_slope, bool with_fences) {
      ground.open = open_cells(traverse, most_slope, with_fences);
      return ticks_to(ground, stops[n].cell)[stops[n - 1].cell];
    };
    const auto is_open = [&](double most_slope, bool with_fences) {
      return ticks_with(most_slope, with_fences) != RouteProblem::unlimited;
    };
    if (const int way = ticks_with(question.most_slope, true); way != RouteProblem::unlimited) {
      ticks += 1.0 * way + stops[n].dwell;
      continue;
    }
    const std::string none = fmt::format("there is no route from waypoint {} to waypoint {}", n, n + 1);
    if (!is_open(90, false)) throw InputError("{}: the heights have a gap. Add a raster.", none);
    if (!is_open(90, true))
      throw InputError("{}: the keep-out polygons block it. Move them, or search more widely with --around.",
                       none);
    for (const size_t end : {n - 1, n}) {
      if (const float slope = traverse.slopes.cells[stops[end].cell]; slope > question.most_slope)
        throw InputError(
            "{}: the slope limit blocks it. Waypoint {} itself is on ground of {:.1f} degrees, so move it.",
            none, end + 1, slope);
    }
    int tenths = static_cast<int>(10 * question.most_slope);
    for (int step = 512; step > 0; step /= 2) tenths += is_open(0.1 * (tenths + step), true) ? 0 : step;
    throw InputError(
        "{}: the slope limit blocks it{}. It takes --max-slope {:.1f}; or search more widely with --around.",
        none, is_open(question.most_slope, false) ? ", with the keep-out polygons" : "", 0.1 * (tenths + 1));
  }
  if (ticks > traverse.problem.last_tick)
    throw InputError(
        "there is no route: the time limit blocks it. Driving and dwelling alone take {:.1f} hours, so give "
        "a later --to.",
        ticks * traverse.tick / 3600);
}

}  // namespace planning
}  // namespace

Traverse pose_traverse(const Study& study, const TraverseQuestion& question, MapChoice area) {
  constexpr double most_cells = 4e6;
  std::ignore = question.period.count();
  if (question.most_silence && study.body().kind == BodyKind::earth)
    throw InputError("--max-silence-hours is for contact with the Earth from the Moon. Leave it out.");
  const std::vector<planning::Waypoint> waypoints = planning::read_waypoints(study, question.waypoints);
  Traverse traverse{map_grid(study.ground(), planning::area_around(study, waypoints, std::move(area)))};
  RouteProblem& problem = traverse.problem;
  problem.size = traverse.map.size();
  const double cells = 1.0 * problem.size.x * problem.size.y;
  if (cells > most_cells ||
      cells * 8 * static_cast<double>(waypoints.size()) > static_cast<double>(study.terms().memory) / 4)
    throw InputError("{} by {} cells are too many to plan on. Give a coarser --resolution.", problem.size.x,
                     problem.size.y);
  planning::set_times(study, question, traverse);
  planning::set_energies(question, traverse);
  for (const planning::Waypoint& it : waypoints) {
    const glm::dvec2 post = glm::round(traverse.map.pixel_of(it.where));
    if (glm::clamp(post, glm::dvec2(0), glm::dvec2(problem.size - 1)) != post)
      throw InputError("waypoint {} lies outside the area. Widen --around, or leave it out.",
                       problem.stops.size() + 1);
    problem.stops.push_back(
        {static_cast<int>(post.y * problem.size.x + post.x), planning::ticks_for(it.dwell, traverse.tick)});
  }
  planning::find_slopes(study, traverse);
  traverse.fenced.resize(traverse.slopes.cells.size());
  for (const Path& file : question.keep_out) {
    const std::vector<uint8_t> marks = cells_under(file, traverse.map);
    if (std::ranges::count(marks, 1) == 0)
      study.log().warn(fmt::format(
          "{}: no polygon touches the map. Check that its corners give longitude first.", file.string()));
    std::ranges::transform(marks, traverse.fenced, traverse.fenced.begin(), std::bit_or());
  }
  if (const double finest =
          study.ground().layers().finest_resolution(terrain::Role::elevation, traverse.map.footprint());
      finest < 0.7 * traverse.map.resolution())
    study.log().warn(
        fmt::format("cells of {:.3g} m may hide slopes that the finest raster near them shows. For those, "
                    "give --resolution {:.3g}.",
                    traverse.map.resolution(), finest));
  problem.open = planning::open_cells(traverse, question.most_slope, true);
  planning::require_way(question, traverse);
  planning::find_skies(study, question, traverse);
  warn_of_short_terrain(study, {waypoints[0].where, question.mast});
  return traverse;
}

std::vector<Action> solve_traverse(const Study& study, const TraverseQuestion& question,
                                   const Traverse& traverse) {
  const auto solve = [&](const RouteProblem& problem) {
    return find_route(problem, study.terms().memory / 2, study.crew().stop(), [&](int ticks) {
      study.log().say(
          fmt::format("no route ends within {:.0f} hours; searching on", ticks * traverse.tick / 3600));
    });
  };
  if (std::optional<std::vector<Action>> route = solve(traverse.problem)) return std::move(*route);

  std::vector<std::string> limits;
  std::vector<std::string> to_blame;
  const auto try_without = [&](bool is_set, const std::string& limit, const auto& lift) {
    if (!is_set) return;
    RouteProblem easier = traverse.problem;
    lift(easier);
    limits.push_back(limit);
    if (solve(easier)) to_blame.push_back(limit);
  };
  try_without(question.battery.has_value(), "the battery (--battery)",
              [](RouteProblem& it) { it.solar = it.driving = it.idle = 0; });
  try_without(question.most_shadow.has_value(), "the time in shadow (--max-shadow-hours)",
              [](RouteProblem& it) { it.most_dark = RouteProblem::unlimited; });
  try_without(question.most_silence.has_value(), "the time out of contact (--max-silence-hours)",
              [](RouteProblem& it) { it.most_silent = RouteProblem::unlimited; });
  if (to_blame.empty())
    throw InputError(
        "there is no route in this period: more than one of {} blocks it. Ease them, or choose other dates.",
        join(limits, "and"));
  throw InputError("there is no route in this period: {} {}. Ease {}, or choose other dates.",
                   join(to_blame, "and"), to_blame.size() > 1 ? "block it together" : "blocks it",
                   to_blame.size() > 1 ? "either" : "that");
}

}  // namespace earthrise::analysis
