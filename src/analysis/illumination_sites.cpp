#include "analysis/illumination.h"

#include <sstream>

#include "analysis/plots.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "sky/sighting.h"
#include "terrain/shadows/disc.h"

namespace earthrise::analysis {
namespace {
namespace siting {

constexpr int skyline_azimuths = 1440;

struct Glimpse {
  sky::Sighting seen;
  double skyline = 0;
  double share = 0;
  /// Watts on a square metre.
  double on_panel = 0;
  double absorbed = 0;
};

/// Of the part of a disc that stands over the skyline, the share that no entity hides.
double share_past_entities(const Study& study, const Site& site, const glm::dvec3& eye,
                           const Glimpse& glimpse, double radius) {
  constexpr int rays = 32;
  constexpr double golden_angle = 2.39996323;
  constexpr double reach = 50e3;
  if (study.scene().world().entities.empty()) return 1;
  const glm::dquat axes =
      planet_from_ned(site.where) * ned_from_body({glimpse.seen.azimuth, glimpse.seen.elevation, 0});
  const double lowest = std::max(glm::radians(glimpse.skyline - glimpse.seen.elevation) / radius, -1.0);
  double all = 0;
  double clear = 0;
  for (int n = 0; n < rays; ++n) {
    const double height = std::lerp(lowest, 1.0, (n + 0.5) / rays);
    const double half_width = std::sqrt(std::max(1 - height * height, 1e-12));
    const double aside = half_width * (2 * glm::fract(n * golden_angle / (2 * std::numbers::pi)) - 1);
    const std::optional<query::Hit> hit =
        study.scene().first_hit({eye, eye + axes * glm::dvec3(1, aside * radius, -height * radius) * reach});
    all += half_width;
    clear += hit && hit->entity ? 0 : half_width;
  }
  return clear / all;
}

std::vector<Glimpse> glimpses_from(const Study& study, const IlluminationQuestion& question,
                                   const Target& target, std::span<const Sight> sights, const Site& site) {
  const Skyline skyline = skyline_of(study, site, skyline_azimuths);
  const glm::dvec3 eye = eye_of(study.bare_scene(), site);
  const Geodetic place{site.where, to_geodetic(study.body(), eye).height};
  const Panel panel = question.panel.value_or(Panel());
  const glm::dvec3 of_panel = panel.normal_at(site.where);
  const glm::dvec3 of_ground = study.bare_scene().footing_at(site.where).normal;
  std::vector<Glimpse> glimpses;
  glimpses.reserve(sights.size());
  for (const Sight& sight : sights) {
    Glimpse& it = glimpses.emplace_back(Glimpse{sky::sight(study.body(), place, sight.position)});
    const double radius = target.radius_from(sight, eye);
    it.skyline = skyline.at(it.seen.azimuth);
    it.share = terrain::visible_share(glm::radians(it.seen.elevation - it.skyline), radius);
    if (it.share == 0) continue;
    it.share *= target.unhidden_from(sight, eye) * share_past_entities(study, site, eye, it, radius);
    const glm::dvec3 way = glm::normalize(sight.position - eye);
    const double flux = it.share * target.flux_at(sight, eye);
    it.on_panel =
        flux * std::max(glm::dot(of_panel, way), panel.turned_cosine(glm::dot(up_at(site.where), way)));
    it.absorbed = flux * std::max(glm::dot(of_ground, way), 0.0) * (1 - question.albedo.value_or(0));
  }
  return glimpses;
}

std::vector<csv::Cell> summary_of(const IlluminationQuestion& question, std::span<const Glimpse> glimpses) {
  glm::dvec4 sums(0);
  double dark = 0;
  double longest = 0;
  for (const Glimpse& it : glimpses) {
    sums += glm::dvec4(it.share, it.share > 0 ? 1 : 0, it.on_panel, it.absorbed);
    dark = it.share > 0 ? 0 : dark + 1;
    longest = std::max(longest, dark);
  }
  const auto steps = static_cast<double>(glimpses.size());
  const double hours = question.period.hours_each();
  std::vector<csv::Cell> cells{csv::Decimal{sums.x / steps, 5}, csv::Decimal{sums.y / steps, 5},
                               csv::Decimal{longest * hours}};
  if (question.panel) cells.emplace_back(csv::Decimal{sums.z * hours / 1000});
  if (question.albedo) cells.emplace_back(csv::Decimal{sums.w / steps});
  return cells;
}

void write_series(Study& study, const IlluminationQuestion& question, const std::string& name,
                  const std::string& title, std::span<const Glimpse> glimpses) {
  std::vector<std::vector<csv::Cell>> rows{{"utc", "azimuth", "elevation", "skyline", "illumination"}};
  std::vector<Graph> graphs{
      {"Share of the disc in sight", {{"", sun_ink, Series::Style::area}}},
      {"Degrees of elevation", {{"Skyline under it", ground_ink}, {"Its centre", sun_ink}}}};
  if (question.panel || question.albedo)
    graphs.push_back({"W/m²",
                      {{question.panel ? "On the panel" : "", earth_ink},
                       {question.albedo ? "Absorbed" : "", warning_ink}}});
  if (question.panel) rows[0].emplace_back("panel_flux");
  if (question.albedo) rows[0].emplace_back("absorbed_flux");
  for (size_t n = 0; n < glimpses.size(); ++n) {
    const Glimpse& it = glimpses[n];
    const double day = question.period.days_at(n);
    rows.push_back({to_string(question.period.at(n)), csv::Decimal{it.seen.azimuth},
                    csv::Decimal{it.seen.elevation}, csv::Decimal{it.skyline}, csv::Decimal{it.share, 4}});
    graphs[0].series[0].points.emplace_back(day, it.share);
    graphs[1].series[0].points.emplace_back(day, it.skyline);
    graphs[1].series[1].points.emplace_back(day, it.seen.elevation);
    if (question.panel) {
      rows.back().emplace_back(csv::Decimal{it.on_panel, 1});
      graphs[2].series[0].points.emplace_back(day, it.on_panel);
    }
    if (question.albedo) {
      rows.back().emplace_back(csv::Decimal{it.absorbed, 1});
      graphs[2].series[1].points.emplace_back(day, it.absorbed);
    }
  }
  study.write_table(name + ".csv", rows);
  plot_graphs(study.output(name + ".png"), title, question.period.days_label(), graphs);
}

std::vector<csv::Column> place_columns() {
  return {csv::latitude_column(),
          csv::longitude_column(),
          {{"mast", "mast_height"}, csv::Quantity::length, 0, 1e5, false}};
}

}  // namespace siting
}  // namespace

void tabulate_illumination(Study& study, const IlluminationQuestion& question, std::istream& places,
                           const std::string& name, std::ostream& out) {
  const Target target(study, question.target);
  const std::string table{std::istreambuf_iterator<char>(places), {}};
  std::vector<Site> sites;
  std::istringstream checked(table);
  for (csv::Reader reader(checked, name, siting::place_columns()); reader.next_row();) {
    const Site& site = sites.emplace_back(
        Site{{reader.number(0), reader.number(1)},
             reader.has(2) && !trim(reader.text(2)).empty() ? reader.number(2) : question.mast});
    for (const std::string& heading : reader.header()) {
      if (!reader.has(2) && (to_lower(heading).find("height") != std::string::npos ||
                             to_lower(heading).find("mast") != std::string::npos))
        study.log().warn_once(
            "mast", fmt::format("{}: the column {} is not used. For metres over the ground, name it mast.",
                                name, quote(heading)));
    }
    try {
      require_data(study, site.where);
    } catch (const InputError& error) {
      reader.reject(0, fmt::format("has no answer: {}", error.what()));
    }
  }
  const std::vector<Sight> sights = target.over(question.period);
  std::vector<std::vector<csv::Cell>> summaries(sites.size());
  std::mutex writing;
  study.share(sites.size(), "site", [&](size_t n) {
    const std::vector<siting::Glimpse> glimpses =
        siting::glimpses_from(study, question, target, sights, sites[n]);
    summaries[n] = siting::summary_of(question, glimpses);
    if (study.terms().folder.empty()) return;
    const std::scoped_lock lock(writing);
    siting::write_series(study, question, fmt::format("site-{}", n + 1),
                         fmt::format("Seeing {} from {:g} m over {},{}", target.title(), sites[n].mast,
                                     sites[n].where.lat, sites[n].where.lon),
                         glimpses);
  });
  for (size_t n = 0; n < sites.size(); n += 1 + sites.size() / 8) warn_of_short_terrain(study, sites[n]);

  std::vector<std::string> added{"average_illumination", "visible", "longest_dark_hours"};
  if (question.panel) added.emplace_back("solar_energy");
  if (question.albedo) added.emplace_back("absorbed_flux");
  std::istringstream echoed(table);
  std::ostringstream text;
  csv::Reader reader(echoed, name, siting::place_columns());
  csv::Echo echo(reader, text, added);
  for (size_t n = 0; reader.next_row(); ++n) echo.write_row(summaries[n]);
  if (!study.terms().folder.empty()) write_file(study.output("sites.csv"), text.str());
  out << text.str();
}

void report_horizon(Study& study, const Site& site, const std::optional<Period>& period, int azimuths,
                    std::ostream& out) {
  require_data(study, site.where);
  const Skyline skyline = skyline_of(study, site, azimuths);
  warn_of_short_terrain(study, site);
  std::vector<std::vector<csv::Cell>> rows{{"azimuth", "elevation"}};
  Series ground{"Skyline", ground_ink, Series::Style::area};
  for (int n = 0; n <= azimuths; ++n) {
    const glm::dvec2 point =
        ground.points.emplace_back(360.0 * n / azimuths, skyline.elevations[n % azimuths]);
    if (n < azimuths) rows.push_back({csv::Decimal{point.x}, csv::Decimal{point.y}});
  }
  if (study.terms().folder.empty()) {
    for (const std::vector<csv::Cell>& row : rows) out << csv::format_row(row, {});
    return;
  }
  Graph graph{"Degrees of elevation", {ground}};
  const Geodetic place{site.where, to_geodetic(study.body(), eye_of(study.bare_scene(), site)).height};
  const double lowest = std::ranges::min(skyline.elevations) - 3;
  const std::string companion = study.body().kind == BodyKind::moon ? "Earth" : "Moon";
  for (const auto& [name, ink] : {std::pair(companion, earth_ink), {"Sun", sun_ink}}) {
    if (!period) break;
    Series& track = graph.series.emplace_back(Series{name, ink, Series::Style::dots});
    for (const Sight& sight : Target(study, name).over(*period)) {
      const sky::Sighting seen = sky::sight(study.body(), place, sight.position);
      if (seen.elevation > lowest) track.points.emplace_back(seen.azimuth, seen.elevation);
    }
  }
  study.write_table("horizon.csv", rows);
  plot_graphs(
      study.output("horizon.png"),
      fmt::format("The skyline from {:g} m over {},{}{}", site.mast, site.where.lat, site.where.lon,
                  period ? fmt::format(", {} to {}", to_string(period->from), to_string(period->to)) : ""),
      "Degrees of azimuth from north", {graph});
}

}  // namespace earthrise::analysis
