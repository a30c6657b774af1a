#include "analysis/radio.h"

#include "analysis/maps.h"
#include "core/error.h"
#include "sky/sighting.h"

namespace earthrise::analysis {
namespace {
namespace linking {

std::string words_for(const Site& site) {
  return fmt::format("{:g} m over {},{}", site.mast, site.where.lat, site.where.lon);
}

void print(Study& study, const std::string& name, const std::vector<std::vector<csv::Cell>>& rows,
           std::ostream& out) {
  if (!study.terms().folder.empty()) study.write_table(name, rows);
  for (const std::vector<csv::Cell>& row : rows) out << csv::format_row(row, {});
}

class Antenna {
 public:
  Antenna(const Study& study, const ContactQuestion& question)
      : study_(study),
        question_(question),
        target_(study, question.target),
        eye_(eye_of(study.bare_scene(), question.site)) {
    if (question.relays_to_earth && !(target_.is_spacecraft() && study.body().kind == BodyKind::moon))
      throw InputError("--relay is for a spacecraft that is seen from the Moon. Name one with --target.");
  }

  [[nodiscard]] const Target& target() const { return target_; }
  [[nodiscard]] sky::Sighting sighting_of(const Sight& sight) const {
    return sky::sight(study_.body(), {question_.site.where, to_geodetic(study_.body(), eye_).height},
                      sight.position);
  }
  [[nodiscard]] bool reaches(const Sight& sight) const {
    if (sighting_of(sight).elevation < question_.least_elevation || target_.unhidden_from(sight, eye_) == 0)
      return false;
    if (question_.relays_to_earth &&
        meets_ball(sight.position, sight.heavens.companion.position, glm::dvec3(0), moon.equatorial_radius))
      return false;
    return is_clear_to_space(study_.scene(), eye_, sight.position, question_.beam);
  }
  /// Between two instants that differ.
  [[nodiscard]] Utc change_between(Utc early, Utc late, bool was_reached) const {
    while (late.seconds - early.seconds > 0.5) {
      const Utc between{(early.seconds + late.seconds) / 2};
      (reaches(target_.at(between)) == was_reached ? early : late) = between;
    }
    return {std::round((early.seconds + late.seconds) / 2)};
  }

 private:
  const Study& study_;
  const ContactQuestion& question_;
  Target target_;
  glm::dvec3 eye_;
};

}  // namespace linking
}  // namespace

void map_viewshed(Study& study, const Site& site, double target_mast, const Beam& beam,
                  const MapChoice& area) {
  require_data(study, site.where);
  const Georeference grid = map_grid(study.ground(), area);
  const glm::dvec3 eye = eye_of(study.bare_scene(), site);
  Maps maps{grid,
            tile_side_of(grid, study.body()),
            "What is seen from " + linking::words_for(site),
            {{"viewshed", fmt::format("1 where the path to {:g} m over the ground is clear", target_mast)}}};
  const glm::dvec2 pixel = grid.pixel_of(site.where);
  if (glm::clamp(pixel, glm::dvec2(0), glm::dvec2(grid.size())) == pixel)
    maps.marks = {{"Site", warning_ink, Series::Style::dots, {pixel}}};
  maps.work_out = [&](glm::ivec2 corner) {
    // A ray that ends in the surface meets it.
    constexpr double least_mast = 0.01;
    const Posts posts = posts_of(study.ground(), grid, corner, maps.side);
    std::vector<float> square(posts.ups.cells.size(), NAN);
    for (size_t n = 0; n < square.size(); ++n) {
      if (study.crew().is_stopped()) throw Stopped();
      const glm::ivec2 cell = corner + glm::ivec2(n % maps.side, n / maps.side);
      if (posts.has_data.cells[n] == 0 || glm::any(glm::greaterThanEqual(cell, grid.size()))) continue;
      const glm::dvec3 target =
          eye_of(study.bare_scene(), {lat_lon_of(posts.ups.cells[n]), std::max(target_mast, least_mast)});
      square[n] = is_clear_between(study.scene(), eye, target, beam) ? 1 : 0;
    }
    return square;
  };
  write_maps(study, maps);
}

void report_contacts(Study& study, const ContactQuestion& question, std::ostream& out) {
  require_data(study, question.site.where);
  const linking::Antenna antenna(study, question);
  const Period& period = question.period;
  const size_t steps = period.count();
  const auto time_of = [&](size_t n) { return std::min(period.at(n), period.to); };
  std::vector<uint8_t> reached(steps + 1);
  Series elevation{"", earth_ink, Series::Style::line, std::vector<glm::dvec2>(steps + 1)};
  const auto day_of = [&](Utc utc) { return (utc.seconds - period.from.seconds) / 86400; };
  study.share(steps + 1, "step", [&](size_t n) {
    const Sight sight = antenna.target().at(time_of(n));
    reached[n] = antenna.reaches(sight) ? 1 : 0;
    elevation.points[n] = {day_of(time_of(n)), antenna.sighting_of(sight).elevation};
  });
  warn_of_short_terrain(study, question.site);

  std::vector<std::vector<csv::Cell>> rows{{"start", "end", "hours"}};
  Series contact{"", earth_ink, Series::Style::area, {{0, reached[0]}}};
  Utc start = period.from;
  const auto close = [&](Utc end) {
    rows.push_back({to_string(start), to_string(end), csv::Decimal{(end.seconds - start.seconds) / 3600, 4}});
  };
  for (size_t n = 1; n <= steps; ++n) {
    if (reached[n] == reached[n - 1]) continue;
    const Utc change = antenna.change_between(time_of(n - 1), time_of(n), reached[n - 1] != 0);
    contact.points.insert(contact.points.end(),
                          {{day_of(change), reached[n - 1]}, {day_of(change), reached[n]}});
    if (reached[n] == 0) close(change);
    start = change;
  }
  if (reached[steps] != 0) close(period.to);
  contact.points.emplace_back(day_of(period.to), reached[steps]);
  linking::print(study, "contacts.csv", rows, out);
  if (study.terms().folder.empty()) return;
  plot_graphs(
      study.output("contacts.png"),
      fmt::format("Contact with {} from {}", antenna.target().title(), linking::words_for(question.site)),
      period.days_label(), {{"1 in contact", {contact}}, {"Degrees of elevation", {elevation}}});
}

void report_link(Study& study, const Site& from, const Site& to, const Beam& beam, std::ostream& out) {
  constexpr int parts = 4000;
  require_data(study, from.where);
  require_data(study, to.where);
  const Body& body = study.body();
  const glm::dvec3 start = eye_of(study.bare_scene(), from);
  const glm::dvec3 end = eye_of(study.bare_scene(), to);
  const double length = glm::distance(start, end);
  if (!(length > 0.01 && length < body.equatorial_radius))
    throw InputError("the two sites are {:.3g} km apart, which makes no link. Check them.", length / 1000);
  std::vector<std::vector<csv::Cell>> profile{{"distance", "lat", "lon", "ground", "path", "fresnel_radius"}};
  Graph graph{"Metres above sea level", {{"Ground", ground_ink, Series::Style::area}, {"Path", earth_ink}}};
  if (beam.wavelength > 0) graph.series.push_back({"60% of the Fresnel zone", warning_ink});
  double clearance = INFINITY;
  double zones = INFINITY;
  for (int n = 0; n <= parts; ++n) {
    const double along = length * n / parts;
    const Geodetic straight = to_geodetic(body, glm::mix(start, end, along / length));
    const terrain::GroundSample sample = study.ground().at(straight.where);
    const double ground = sample.water_height.value_or(sample.height);
    const double path =
        straight.height - study.ground().planet().sea_level(straight.where) + beam.bulge(body, along, length);
    const double zone = beam.zone(along, length);
    clearance = std::min(clearance, path - ground);
    if (zone > 1e-3) zones = std::min(zones, (path - ground) / zone);
    profile.push_back({csv::Decimal{along}, csv::Decimal{straight.where.lat, 7},
                       csv::Decimal{straight.where.lon, 7}, csv::Decimal{ground}, csv::Decimal{path},
                       csv::Decimal{zone}});
    const std::array heights{ground, path, path - clear_share_of_zone * zone};
    for (size_t i = 0; i < graph.series.size(); ++i)
      graph.series[i].points.emplace_back(along / 1000, heights.at(i));
  }
  linking::print(
      study, "link.csv",
      {{"contact", "range", "clearance", "fresnel_clearance"},
       {csv::Decimal{is_clear_between(study.scene(), start, end, beam) ? 1.0 : 0.0, 0}, csv::Decimal{length},
        csv::Decimal{clearance}, std::isfinite(zones) ? csv::Cell(csv::Decimal{zones}) : csv::Cell()}},
      out);
  if (study.terms().folder.empty()) return;
  study.write_table("profile.csv", profile);
  plot_graphs(study.output("profile.png"),
              fmt::format("From {} to {}", linking::words_for(from), linking::words_for(to)), "Kilometres",
              {graph});
}

}  // namespace earthrise::analysis
