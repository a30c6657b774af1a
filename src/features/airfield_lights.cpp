// A runway's lights, after ICAO Annex 14, chapter 5.3.

#include <fmt/core.h>

#include <algorithm>

#include "command/fields.h"
#include "features/airfields.h"
#include "geo/pose.h"

namespace earthrise::features {
namespace {
namespace lighting {

using Words = std::initializer_list<std::pair<std::string_view, std::string>>;

/// The lights that face an aircraft which lands at one end. Distances are from that end's threshold.
class Facing {
 public:
  Facing(const terrain::Runway& runway, size_t end, std::vector<command::Light>& lights)
      : runway_(runway), end_(runway.plan().ends.at(end)), is_first_(end == 0), lights_(lights) {}

  [[nodiscard]] double length() const { return runway_.length() - end_.displaced; }
  [[nodiscard]] double start() const { return -end_.displaced; }

  /// A row with about `spacing` between its places, at a height over the ground. Returns it, or null if it is
  /// empty.
  command::Light* add(std::string_view name, glm::dvec2 span, double spacing, glm::dvec2 right_and_up,
                      double pitch, Words words) {
    if (span[1] < span[0]) return nullptr;
    command::Light& light = lights_.emplace_back();
    light.set_name(fmt::format("{}/{}/{}", runway_.plan().name, end_.designator, name));
    light.set_type(command::LIGHT_TYPE_LIGHT_POINT);
    light.set_step(runway_.plan().step);
    light.set_datum(command::ENTITY_DATUM_GROUND);
    put(*light.mutable_pos(), span[0], right_and_up);
    if (const auto count = static_cast<int>(std::lround((span[1] - span[0]) / spacing)) + 1; count > 1) {
      put(*light.mutable_to(), span[1], right_and_up);
      light.set_count(count);
    }

    const glm::dvec3 back = glm::conjugate(planet_from_ned({light.pos().lat(), light.pos().lon()})) *
                            runway_.axes()[0] * (is_first_ ? -1.0 : 1.0);
    light.mutable_rot()->set_heading(glm::degrees(std::atan2(back.y, back.x)));
    light.mutable_rot()->set_pitch(pitch);
    for (const auto& [word, text] :
         Words{{"colour", "warm-white"}, {"lobe", "24,12"}, {"intensity", "10000"}})
      command::set_field(light, word, text);
    for (const auto& [word, text] : words) command::set_field(light, word, text);
    return &light;
  }

  /// As `add`, but on masts that hold them in a plane, whatever the ground does.
  void add_raised(std::string_view name, glm::dvec2 span, double spacing, double right, Words words) {
    command::Light& light = *add(name, span, spacing, {right, 0}, 6, words);
    const auto height_at = [&](double along) {
      return runway_.height_at(spot_of(along, 0).x) + 0.6 - 0.016 * along;
    };
    light.set_datum(command::ENTITY_DATUM_SEA_LEVEL);
    light.mutable_pos()->set_height(height_at(span[0]));
    if (light.has_to()) light.mutable_to()->set_height(height_at(span[1]));
  }

 private:
  [[nodiscard]] glm::dvec2 spot_of(double along, double right) const {
    along += end_.displaced;
    return is_first_ ? glm::dvec2(along, right) : glm::dvec2(runway_.length() - along, -right);
  }

  void put(command::Position& position, double along, glm::dvec2 right_and_up) const {
    const LatLon where = runway_.place_of(spot_of(along, right_and_up[0]));
    position.set_lat(where.lat);
    position.set_lon(where.lon);
    position.set_height(right_and_up[1]);
  }

  const terrain::Runway& runway_;
  const terrain::RunwayEnd& end_;
  bool is_first_;
  std::vector<command::Light>& lights_;
};

void add_outline(Facing& facing, double width) {
  const std::string across = fmt::format("{}", width + 3);
  const double length = facing.length();
  const double caution = length - std::min(600.0, length / 3);
  const auto add_edge = [&](const char* name, glm::dvec2 span, const char* colour, const char* spill) {
    facing.add(name, span, 60, {0, 0.4}, 3.5,
               {{"abreast", "2"}, {"width", across}, {"colour", colour}, {"spill", spill}});
  };
  add_edge("displaced", {facing.start(), -60}, "red", "0");
  add_edge("edge", {60, caution - 60}, "warm-white", "0.02");
  add_edge("caution", {caution, length - 30}, "yellow", "0");
  facing.add("threshold", {-1, -1}, 1, {0, 0.3}, 5,
             {{"abreast", fmt::format("{}", std::lround(width / 3) + 5)},
              {"width", fmt::format("{}", width + 12)},
              {"colour", "green"}});
  facing.add("end", {length + 1, length + 1}, 1, {0, 0.3}, 3,
             {{"abreast", "8"}, {"width", across}, {"colour", "red"}, {"intensity", "2500"}});
}

void add_centreline(Facing& facing) {
  const double length = facing.length();
  const auto add = [&](const char* name, glm::dvec2 span, double spacing, const char* colour) {
    facing.add(name, span, spacing, {0, 0.05}, 3.5, {{"colour", colour}, {"intensity", "2500"}});
  };
  add("centreline", {30, length - 930}, 30, "warm-white");
  add("centreline-900-red", {length - 900, length - 360}, 60, "red");
  add("centreline-900-white", {length - 870, length - 330}, 60, "warm-white");
  add("centreline-300", {length - 300, length - 30}, 30, "red");
}

void add_approach(Facing& facing) {
  facing.add_raised("approach", {-900, -30}, 30, 0, {{"abreast", "5"}, {"width", "4"}});
  facing.add_raised("crossbar", {-300, -300}, 1, 0, {{"abreast", "20"}, {"width", "30"}});
  for (const auto& [name, right] : {std::pair("left", -10.5), {"right", 10.5}}) {
    facing.add_raised(fmt::format("side-row-{}", name), {-270, -30}, 30, right,
                      {{"abreast", "3"}, {"width", "3"}, {"colour", "red"}, {"intensity", "5000"}});
    facing.add(fmt::format("touchdown-{}", name), {60, std::min(900.0, facing.length() / 2 - 60)}, 60,
               {right, 0.05}, 5, {{"abreast", "3"}, {"width", "3"}, {"intensity", "3000"}});
  }
  facing.add_raised("flashers", {-900, -330}, 30, 0,
                    {{"colour", "white"},
                     {"intensity", "200000"},
                     {"period", "0.5"},
                     {"duty", "0.06"},
                     {"phase-step", "0.033"}});
}

}  // namespace lighting
}  // namespace

std::vector<command::Light> lights_of(const terrain::Runway& runway) {
  const terrain::RunwayPlan& plan = runway.plan();
  std::vector<command::Light> lights;
  for (const size_t end : {0, 1}) {
    lighting::Facing facing(runway, end, lights);
    lighting::add_outline(facing, plan.width);
    if (plan.kind >= terrain::GroundKind::concrete && facing.length() >= 1200)
      lighting::add_centreline(facing);
    if (plan.has_approach_lights) lighting::add_approach(facing);

    // The unit nearest to the runway comes first, and is set highest.
    const double aim = aiming_distance(facing.length());
    facing.add("papi", {aim, aim}, 1, {-plan.width / 2 - 28.5, 0.8}, plan.glide_slope + 0.5,
               {{"abreast", "4"},
                {"width", "27"},
                {"intensity", "40000"},
                {"pitch-step", "-0.333333"},
                {"lower-colour", "red"}});
  }
  return lights;
}

}  // namespace earthrise::features
