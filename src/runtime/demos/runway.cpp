#include "runtime/demos/runway.h"

#include <fmt/format.h>

#include "core/hash.h"
#include "runtime/demos/parts.h"

namespace earthrise::runtime {
namespace {
namespace paving {

constexpr double runway_heading = 240;
constexpr double length = 2040;

LatLon beside_runway(glm::dvec2 spot) { return moved(threshold, from_runway(spot.x, spot.y)); }

std::string text_of(glm::dvec2 spot) {
  const LatLon where = beside_runway(spot);
  return fmt::format("{},{}", where.lat, where.lon);
}

std::array<glm::dvec2, 4> box(glm::dvec2 middle, glm::dvec2 size) {
  const glm::dvec2 half = size / 2.0;
  return {middle - half, middle + half * glm::dvec2(1, -1), middle + half, middle + half * glm::dvec2(-1, 1)};
}

void add_surface(command::Terrain& terrain, const char* kind, glm::dvec2 middle, glm::dvec2 size) {
  std::string points;
  for (const glm::dvec2 corner : box(middle, size)) points += text_of(corner) + ' ';
  set_words(*terrain.add_surface(), {{"kind", kind}, {"points", points}});
}

std::string footprint(glm::dvec2 middle, glm::dvec2 size, double height) {
  std::vector<std::string> corners;
  for (const glm::dvec2 corner : box(middle, size))
    corners.push_back(fmt::format("[{:.6f},{:.6f}]", beside_runway(corner).lon, beside_runway(corner).lat));
  return fmt::format(
      R"({{"type":"Feature","properties":{{"height":{:.1f}}},"geometry":{{"type":"Polygon","coordinates":[[{},{}]]}}}})",
      height, fmt::join(corners, ","), corners.front());
}

/// As GeoJSON: the airfield's own, and rows of houses beside the approach.
std::string village() {
  constexpr int columns = 26;
  constexpr int rows = 6;
  std::vector<std::string> all{footprint({700, 290}, {130, 30}, 14), footprint({820, 285}, {11, 11}, 29),
                               footprint({900, 295}, {60, 40}, 11)};
  for (uint32_t n = 0; n < columns * rows; ++n) {
    const auto roll = [&](uint32_t salt) { return double{unit_of(mixed_bits(8 * n + salt))}; };
    const glm::dvec2 lot(glm::uvec2(n % columns, n / columns));
    if (roll(1) < 0.25) continue;
    all.push_back(
        footprint(glm::dvec2(-1250, 150) + lot * glm::dvec2(36, 42) + 9.0 * glm::dvec2(roll(2), roll(3)),
                  {9 + 9 * roll(4), 9 + 4 * roll(5)}, 6 + 4 * roll(6)));
  }
  return fmt::format(R"({{"type":"FeatureCollection","features":[{}]}})", fmt::join(all, ","));
}

}  // namespace paving
}  // namespace

glm::dvec2 from_runway(double along, double right) {
  const double heading = glm::radians(paving::runway_heading);
  const glm::dvec2 ahead(std::cos(heading), std::sin(heading));
  return ahead * along + glm::dvec2(-ahead.y, ahead.x) * right;
}

void add_airfield(scene::Scene& scene, int step) {
  using namespace paving;
  command::Terrain& terrain = *scene.commands.front().mutable_terrain();
  set_words(*terrain.add_airfield(), {{"start", text_of({0, 0})},
                                      {"end", text_of({length, 0})},
                                      {"start-height", fmt::format("{}", runway_height)},
                                      {"step", std::to_string(step)}});
  add_surface(terrain, "grass", {-780, 260}, {1000, 290});
  add_surface(terrain, "grass", {780, 230}, {560, 230});
  add_surface(terrain, "concrete", {780, 200}, {420, 140});
  for (const double along : {600, 960}) add_surface(terrain, "concrete", {along, 80}, {24, 120});
  terrain.add_buildings()->set_src(village());
  terrain.add_forest();

  set_words(*scene.commands.emplace_back().mutable_light(), {{"name", "apron"},
                                                             {"type", "spot"},
                                                             {"pos", text_of({600, 250}) + ",26"},
                                                             {"to", text_of({950, 250}) + ",26"},
                                                             {"datum", "ground"},
                                                             {"count", "6"},
                                                             {"colour", "sodium"},
                                                             {"intensity", "20000"},
                                                             {"rot", "0,-90,0"},
                                                             {"cone", "120"},
                                                             {"range", "130"},
                                                             {"seen", "true"},
                                                             {"spill", "0.02"}});
}

}  // namespace earthrise::runtime
