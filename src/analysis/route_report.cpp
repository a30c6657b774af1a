#include "analysis/traverse.h"

#include <pugixml.hpp>
#include <sstream>

#include "analysis/geotiff.h"
#include "analysis/plots.h"
#include "core/files.h"
#include "core/text.h"
#include "sky/sighting.h"

namespace earthrise::analysis {
namespace {
namespace reporting {

/// The rover at the start of a tick, and what it does in that.
struct Moment {
  glm::dvec2 pixel;
  std::string activity;
  int64_t charge;
  uint8_t sky;
};

glm::dvec2 pixel_of(const RouteProblem& problem, int cell) {
  return glm::ivec2(cell % problem.size.x, cell / problem.size.x);
}

std::vector<Moment> moments_of(const RouteProblem& problem, const std::vector<Action>& route) {
  std::vector<Moment> moments;
  Reserves left{problem.charge};
  int cell = problem.stops[0].cell;
  const auto go = [&](int to, int end, const char* activity) {
    const int start = static_cast<int>(moments.size());
    for (int tick = start; tick < end; ++tick) {
      moments.push_back(
          {glm::mix(pixel_of(problem, cell), pixel_of(problem, to), 1.0 * (tick - start) / (end - start)),
           activity, left.charge, problem.sky_between(cell, to, tick)});
      left.spend_tick(problem, moments.back().sky, to != cell);
    }
    cell = to;
  };
  for (const Action& action : route) {
    go(cell, action.start, "wait");
    go(action.cell, action.end, action.is_dwell ? "dwell" : "drive");
  }
  moments.push_back({pixel_of(problem, cell), "end", left.charge,
                     problem.sky_between(cell, cell, static_cast<int>(moments.size()))});
  return moments;
}

double sunlight_of(const Moment& moment) {
  return 1.0 * (moment.sky & RouteProblem::full_sun) / RouteProblem::full_sun;
}
double contact_of(const Moment& moment) { return (moment.sky & RouteProblem::contact) != 0 ? 1 : 0; }

/// How a scene in `folder` names a source. If both were typed as relative, they can be moved together.
Path name_from(const Path& folder, const Path& source) {
  if (!exists(source)) return source;
  if (folder.is_absolute() || source.is_absolute()) return absolute(source);
  const Path here = std::filesystem::current_path();
  return proximate(here, here / folder) / source;
}

class Reporter {
 public:
  Reporter(Study& study, const TraverseQuestion& question, const Traverse& traverse,
           const std::vector<Action>& route)
      : study_(study),
        question_(question),
        traverse_(traverse),
        moments_(moments_of(traverse.problem, route)) {
    for (const Moment& moment : moments_) places_.push_back(traverse.map.lat_lon_at(moment.pixel));
  }

  void write_track() const {
    std::vector<std::vector<csv::Cell>> rows{{"time", "lat", "lon", "height", "heading", "pitch", "roll",
                                              "ground", "utc", "activity", "battery_wh", "sunlight",
                                              "contact"}};
    // At rest it faces the way that it came, or at first the way that it will go.
    size_t move = std::ranges::find(moments_, "drive", &Moment::activity) - moments_.begin();
    for (size_t n = 0; n < moments_.size(); ++n) {
      const Moment& it = moments_[n];
      move = it.activity == "drive" ? n : move;
      const double heading = move < moments_.size()
                                 ? sky::sight(study_.body(), {places_[move], 0}, point_at(move + 1)).azimuth
                                 : 0;
      rows.push_back({csv::Decimal{seconds_at(n)}, csv::Decimal{places_[n].lat, 9},
                      csv::Decimal{places_[n].lon, 9}, csv::Decimal{0, 0}, csv::Decimal{heading, 2},
                      csv::Decimal{0, 0}, csv::Decimal{0, 0},
                      csv::Decimal{study_.ground().at(places_[n]).height}, utc_at(n), it.activity,
                      battery_of(it), csv::Decimal{sunlight_of(it)}, csv::Decimal{contact_of(it), 0}});
    }
    study_.write_table("route.csv", rows);
  }

  void write_geojson() const {
    using Json = nlohmann::ordered_json;
    const auto position_of = [&](size_t n) { return Json{places_[n].lon, places_[n].lat}; };
    const auto feature_of = [&](const char* kind, const Json& coordinates, const std::string& activity,
                                size_t first, size_t end) {
      return Json{{"type", "Feature"},
                  {"geometry", {{"type", kind}, {"coordinates", coordinates}}},
                  {"properties",
                   {{"activity", activity},
                    {"start", utc_at(first)},
                    {"end", utc_at(end)},
                    {"hours", seconds_at(end - first) / 3600}}}};
    };
    Json line = Json::array({position_of(0)});
    Json stays = Json::array();
    for (size_t first = 0, n = 1; n < moments_.size(); ++n) {
      if (moments_[n - 1].activity == "drive") line.push_back(position_of(n));
      if (moments_[n].activity == moments_[first].activity) continue;
      if (moments_[first].activity != "drive")
        stays.push_back(feature_of("Point", position_of(first), moments_[first].activity, first, n));
      first = n;
    }
    if (line.size() < 2) line.push_back(position_of(0));
    Json all{{"type", "FeatureCollection"}};
    if (study_.body().kind == BodyKind::moon)
      all["crs"] = {{"type", "name"}, {"properties", {{"name", "urn:ogc:def:crs:IAU_2015::30100"}}}};
    stays.insert(stays.begin(), feature_of("LineString", line, "route", 0, moments_.size() - 1));
    all["features"] = stays;
    write_file(study_.output("route.geojson"), all.dump() + '\n');
  }

  /// For `earthrise run route.xml route.csv`.
  void write_scene() const {
    pugi::xml_document document;
    pugi::xml_node scene = document.append_child("scene");
    scene.append_attribute("version") = 1;
    for (const Path& source : study_.terms().sources) {
      const std::string name = name_from(study_.terms().folder, source);
      if (to_lower(source.extension().string()) == ".xml") {
        scene.append_child("import").append_attribute("file") = name.c_str();
      } else {
        scene.append_child("terrain").append_child("raster").append_attribute("src") = name.c_str();
      }
    }
    scene.append_child("time").append_attribute("utc") = to_string(question_.period.from).c_str();
    pugi::xml_node rover = scene.append_child("scenery").append_child("entity");
    for (const auto& [word, value] :
         {std::pair("name", "traverse"), {"index", "0"}, {"model", "rover"}, {"clamp", "conformal"}})
      rover.append_attribute(word) = value;
    std::ostringstream text;
    document.save(text, "  ", pugi::format_indent | pugi::format_no_declaration);
    write_file(study_.output("route.xml"), text.str());
  }

  void plot_energy() const {
    std::vector<Graph> graphs{{"Share of the Sun", {{"", sun_ink, Series::Style::area}}},
                              {"Metres driven", {{"", ground_ink}}}};
    if (study_.body().kind == BodyKind::moon)
      graphs[0].series.push_back({"Contact with the Earth", earth_ink});
    Graph energy{"Battery, Wh", {{"Reserve", warning_ink}, {"Charge", earth_ink}}};
    double driven = 0;
    for (size_t n = 0; n < moments_.size(); ++n) {
      const double hour = seconds_at(n) / 3600;
      driven += glm::distance(point_at(n), point_at(std::max<size_t>(n, 1) - 1));
      graphs[0].series[0].points.emplace_back(hour, sunlight_of(moments_[n]));
      if (graphs[0].series.size() > 1) graphs[0].series[1].points.emplace_back(hour, contact_of(moments_[n]));
      graphs[1].series[0].points.emplace_back(hour, driven);
      energy.series[0].points.emplace_back(hour, question_.reserve);
      energy.series[1].points.emplace_back(hour, static_cast<double>(moments_[n].charge) * traverse_.unit);
    }
    if (question_.battery) graphs.insert(graphs.begin(), energy);
    plot_graphs(study_.output("energy.png"), "Along the route",
                "Hours from " + to_string(question_.period.from), graphs);
  }

  void write_map() const {
    constexpr int side = 128;
    const Georeference& map = traverse_.map;
    Series line{"Route", {255, 70, 200}};
    Series waits{"Waits", sun_ink, Series::Style::dots};
    Series stops{"Waypoints", warning_ink, Series::Style::dots};
    const Series start{"Start", {0, 0, 0}, Series::Style::dots, {moments_[0].pixel}};
    Grid<float> hours(map.size() + side, NAN);
    for (size_t n = moments_.size(); n-- > 0;) {
      const glm::ivec2 cell(glm::round(line.points.emplace_back(moments_[n].pixel)));
      hours.at(cell.x, cell.y) = static_cast<float>(seconds_at(n) / 3600);
      if (moments_[n].activity == "wait") waits.points.push_back(moments_[n].pixel);
    }
    for (const RouteProblem::Stop& stop : traverse_.problem.stops)
      stops.points.push_back(pixel_of(traverse_.problem, stop.cell));
    const std::vector<glm::ivec2> corners = tile_corners(map, side);
    write_geotiff(study_.output("route.tif"), map, "Hours to reach", side, [&](size_t tile) {
      std::vector<float> square;
      for (int y = 0; y < side; ++y)
        std::copy_n(&hours.at(corners[tile].x, corners[tile].y + y), side, std::back_inserter(square));
      return square;
    });
    const int stride = plotted_stride(map);
    Grid<float> slopes((map.size() + stride - 1) / stride);
    for (int n = 0; n < slopes.size.x * slopes.size.y; ++n) {
      const int cell = stride * (n / slopes.size.x * map.size().x + n % slopes.size.x);
      slopes.cells[n] = traverse_.problem.open[cell] != 0 ? traverse_.slopes.cells[cell] : NAN;
    }
    plot_map(study_.output("route.png"), "The route",
             "Steepest slope, degrees; blank where the rover may not go", map, slopes,
             {line, waits, stops, start});
  }

  void print_totals(std::ostream& out) const {
    double metres = 0;
    for (size_t n = 1; n < moments_.size(); ++n) metres += glm::distance(point_at(n), point_at(n - 1));
    const size_t last = moments_.size() - 1;
    out << csv::format_row({"end", "hours", "waiting_hours", "distance", "least_battery_wh"}, {})
        << csv::format_row(
               {utc_at(last), csv::Decimal{seconds_at(last) / 3600},
                csv::Decimal{seconds_at(std::ranges::count(moments_, "wait", &Moment::activity)) / 3600},
                csv::Decimal{metres, 1}, battery_of(std::ranges::min(moments_, {}, &Moment::charge))},
               {});
  }

 private:
  [[nodiscard]] double seconds_at(size_t n) const { return static_cast<double>(n) * traverse_.tick; }
  [[nodiscard]] std::string utc_at(size_t n) const {
    return to_string({question_.period.from.seconds + seconds_at(n)});
  }
  [[nodiscard]] glm::dvec3 point_at(size_t n) const { return to_planet(study_.body(), {places_[n], 0}); }
  [[nodiscard]] csv::Cell battery_of(const Moment& moment) const {
    return question_.battery ? csv::Cell(csv::Decimal{static_cast<double>(moment.charge) * traverse_.unit, 2})
                             : csv::Cell();
  }

  Study& study_;
  const TraverseQuestion& question_;
  const Traverse& traverse_;
  std::vector<Moment> moments_;
  std::vector<LatLon> places_;
};

}  // namespace reporting
}  // namespace

void report_route(Study& study, const TraverseQuestion& question, const Traverse& traverse,
                  const std::vector<Action>& route, std::ostream& out) {
  const reporting::Reporter reporter(study, question, traverse, route);
  reporter.write_scene();
  reporter.write_track();
  reporter.write_geojson();
  reporter.plot_energy();
  reporter.write_map();
  reporter.print_totals(out);
}

}  // namespace earthrise::analysis
