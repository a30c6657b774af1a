#include "world/light_sites.h"

#include <sstream>

#include "command/fields.h"
#include "command/lights.h"
#include "core/csv.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "world/datum.h"

namespace earthrise::world {
namespace {

constexpr double default_candela = 1000;
constexpr double default_lux = 1;
/// Radians of arc. Up to here, even steps along a chord are even on the ground.
constexpr double longest_row = 0.1;

/// All but its place.
LightSite nth_site(const command::Light& words, size_t n) {
  LightSite site{.attitude = {words.rot().heading(), words.rot().pitch(), words.rot().roll()},
                 .colour = words.colour(),
                 .intensity = command::is_global(words) ? default_lux : default_candela,
                 .phase = words.phase() + static_cast<double>(n) * words.phase_step()};
  if (!words.has_colour()) {
    site.colour.set_red(1);
    site.colour.set_green(1);
    site.colour.set_blue(1);
  }
  if (!words.has_rot() && words.type() == command::LIGHT_TYPE_DIRECTIONAL) site.attitude.pitch = -90;
  if (words.has_intensity()) site.intensity = words.intensity();
  if (words.has_illuminance()) site.intensity = words.illuminance();
  return site;
}

Pose level_pose(const terrain::Ground& ground, const LatLon& where, double height,
                command::EntityDatum datum) {
  return make_pose(ground.planet().body(), {where, ground.ellipsoid_height(where, height, to_datum(datum))},
                   {});
}

/// A row's places, in the planet frame or in body axes.
class Row {
 public:
  Row(const command::Light& words, const terrain::Ground* ground) : words_(words), ground_(ground) {
    if (ground == nullptr) {
      first_ = {words.offset().x(), words.offset().y(), words.offset().z()};
      last_ = words.has_to_offset()
                  ? glm::dvec3(words.to_offset().x(), words.to_offset().y(), words.to_offset().z())
                  : first_;
      return;
    }
    first_ = up_at({words.pos().lat(), words.pos().lon()});
    last_ = words.has_to() ? up_at({words.to().lat(), words.to().lon()}) : first_;
    if (glm::distance(first_, last_) > longest_row)
      throw InputError("this row's ends are hundreds of kilometres apart. Write both as LAT,LON,HEIGHT.");
  }

  /// At a share of the way along it, and some metres to its right.
  [[nodiscard]] Pose pose_at(double along, double aside) const {
    if (ground_ == nullptr) return {glm::mix(first_, last_, along) + aside * right_of(last_ - first_)};
    // The first keeps its longitude, which says where north is at a pole.
    LatLon where = along == 0 ? LatLon{words_.pos().lat(), words_.pos().lon()}
                              : lat_lon_of(glm::normalize(glm::mix(first_, last_, along)));
    if (aside != 0) {
      const Body& body = ground_->planet().body();
      const Pose middle = make_pose(body, {where, 0}, {});
      const glm::dvec3 course = to_planet(body, last_, 0) - to_planet(body, first_, 0);
      const glm::dvec3 right = right_of(glm::conjugate(middle.parent_from_body) * course);
      where = to_geodetic(body, middle.to_parent(aside * right)).where;
    }
    return level_pose(*ground_, where, glm::mix(words_.pos().height(), words_.to().height(), along),
                      words_.datum());
  }

 private:
  /// In level axes. A row that goes nowhere, or straight up, has the course of its heading.
  [[nodiscard]] glm::dvec3 right_of(const glm::dvec3& course) const {
    const glm::dvec3 right{-course.y, course.x, 0};
    if (glm::length(right) > 1e-6) return glm::normalize(right);
    return ned_from_body({words_.rot().heading()}) * glm::dvec3(0, 1, 0);
  }

  const command::Light& words_;
  const terrain::Ground* ground_;
  /// Its ends: the verticals there, or an entity's offsets.
  glm::dvec3 first_;
  glm::dvec3 last_;
};

std::vector<LightSite> row_of_sites(const command::Light& words, const terrain::Ground* ground) {
  const Row row(words, ground);
  const int count = std::max(words.count(), 1);
  const int abreast = std::max(words.abreast(), 1);
  std::vector<LightSite> sites;
  for (int n = 0; n < count; ++n) {
    for (int k = 0; k < abreast; ++k) {
      LightSite& site = sites.emplace_back(nth_site(words, n));
      site.pose = row.pose_at(n / std::max(count - 1.0, 1.0),
                              abreast > 1 ? words.width() * (k / (abreast - 1.0) - 0.5) : 0);
      site.attitude.pitch += k * words.pitch_step();
    }
  }
  return sites;
}

/// After the three that give the place.
enum SiteColumn : size_t { colour_column = 3, intensity_column, heading_column, pitch_column, phase_column };

std::vector<csv::Column> site_columns(const command::Light& words, bool fixed) {
  using csv::Quantity;
  std::vector<csv::Column> columns{csv::latitude_column(), csv::longitude_column(), csv::height_column()};
  if (words.datum() == command::ENTITY_DATUM_GROUND)
    columns[2].names = {"height_agl", "agl", "altitude_agl", "alt_agl", "height"};
  if (!fixed) {
    columns.clear();
    for (const char* axis : {"x", "y", "z"}) columns.push_back({{axis}, Quantity::length, -1e9, 1e9});
  }
  columns.push_back({.names = {"colour", "color"}, .required = false});
  columns.push_back({{"intensity", "intensity_cd", "intensity_candela", "candela", "cd"},
                     Quantity::plain,
                     0,
                     command::most_candela,
                     false});
  columns.push_back({{"heading", "hdg", "azimuth"}, Quantity::angle, -360, 360, false});
  columns.push_back({{"pitch"}, Quantity::angle, -90, 90, false});
  columns.push_back({{"phase"}, Quantity::plain, -1, 1, false});
  return columns;
}

/// An empty cell leaves the command's value.
void read_site_cells(const csv::Reader& table, LightSite& site) {
  const auto given = [&](size_t column) { return table.has(column) && !trim(table.text(column)).empty(); };
  if (given(intensity_column)) site.intensity = table.number(intensity_column);
  if (given(heading_column)) site.attitude.heading = table.number(heading_column);
  if (given(pitch_column)) site.attitude.pitch = table.number(pitch_column);
  if (given(phase_column)) site.phase = table.number(phase_column);
  if (!given(colour_column)) return;
  try {
    command::set_tuple(site.colour, "colour", table.text(colour_column));
  } catch (const InputError&) {
    table.reject(colour_column,
                 "is not a colour. Write a name such as red or amber, or numbers such as 1 0.5 0.");
  }
}

std::vector<LightSite> file_of_sites(const command::Light& words, const terrain::Ground* ground) {
  std::istringstream stream(read_file(words.src()));
  csv::Reader table(stream, words.src(), site_columns(words, ground != nullptr));
  std::vector<LightSite> sites;
  while (table.next_row()) {
    if (sites.size() == command::most_lights_in_group)
      throw InputError("{}: it holds more than {} lights. Split it.", words.src(), sites.size());
    LightSite site = nth_site(words, sites.size());
    const glm::dvec3 place{table.number(0), table.number(1), table.number(2)};
    site.pose =
        ground != nullptr ? level_pose(*ground, {place.x, place.y}, place.z, words.datum()) : Pose{place};
    read_site_cells(table, site);
    sites.push_back(std::move(site));
  }
  if (sites.empty())
    throw InputError("{}: it holds no lights. Give each a row under the header.", words.src());
  return sites;
}

}  // namespace

std::vector<LightSite> light_sites(const command::Light& words, const terrain::Ground* ground) {
  if (command::is_global(words)) return {nth_site(words, 0)};
  return words.has_src() ? file_of_sites(words, ground) : row_of_sites(words, ground);
}

}  // namespace earthrise::world
