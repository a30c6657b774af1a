// Footprints, gathered into blocks that are each one model.

#include <algorithm>
#include <map>

#include "command/schema.pb.h"
#include "core/error.h"
#include "core/text.h"
#include "features/extrusion.h"
#include "features/facades.h"
#include "features/fixtures.h"
#include "terrain/land/vectors.h"
#include "terrain/tiles/noise.h"

namespace earthrise::features {
namespace {
namespace housing {

constexpr double block_side = 400;
constexpr double widest_footprint = 5000;
constexpr size_t most_corners = 2000;

/// As OpenStreetMap has them: "12", "12 m" or "40 ft".
std::optional<double> metres_in(std::string_view text) {
  const size_t unit = text.find_first_of("mf'");
  const std::optional<double> number = parse_number(trim(text.substr(0, unit)));
  if (!number || *number <= 0 || *number > 3000) return {};
  return *number * (unit != std::string_view::npos && text[unit] != 'm' ? 0.3048 : 1);
}

/// The fields are a height and then counts of storeys. GDAL's reader of OpenStreetMap keeps both in the last.
std::optional<double> height_of(const std::vector<std::string>& fields) {
  const auto tag = [&](std::string_view key) {
    const std::string start = fmt::format("\"{}\"=>\"", key);
    const size_t at = fields.back().find(start);
    const std::string_view rest =
        at == std::string::npos ? "" : std::string_view(fields.back()).substr(at + start.size());
    return std::string(rest.substr(0, rest.find('"')));
  };
  if (const std::optional<double> height = metres_in(fields[0].empty() ? tag("height") : fields[0]))
    return height;
  for (const std::string& text : {fields[1], fields[2], fields[3], tag("building:levels")}) {
    if (const std::optional<double> storeys = metres_in(text)) return 3.1 * *storeys + 1;
  }
  return {};
}

struct Block {
  Fixture fixture;
  model::Mesh walls{};
  model::Mesh roofs{.material = 1};
};

void add_building(Block& block, const terrain::Rings& rings, double height, const terrain::Ground& ground) {
  constexpr size_t most_sounded = 6;
  const Body& body = ground.planet().body();
  const Pose& pose = block.fixture.pose;
  const auto own = [&](const LatLon& where, double over_ellipsoid) {
    return glm::conjugate(pose.parent_from_body) * (to_planet(body, {where, over_ellipsoid}) - pose.position);
  };

  double highest = -HUGE_VAL;
  double lowest = HUGE_VAL;
  for (size_t n = 0; n < rings[0].size(); n += rings[0].size() / most_sounded + 1) {
    const terrain::GroundSample under = ground.at(rings[0][n]);
    const double level = under.height_ellipsoid - under.height + under.water_height.value_or(under.height);
    highest = std::max(highest, level);
    lowest = std::min(lowest, level);
  }

  const auto floor = static_cast<float>(own(rings[0][0], highest).z);
  Extrusion building{{},
                     floor,
                     floor + static_cast<float>(highest - lowest) + 0.6F,
                     floor - static_cast<float>(height),
                     terrain::hash_of({1e6 * rings[0][0].lat, 1e6 * rings[0][0].lon, 0}, 3)};
  size_t corners = 0;
  for (const std::vector<LatLon>& ring : rings) {
    building.rings.emplace_back();
    for (const LatLon& corner : ring) {
      building.rings.back().emplace_back(own(corner, highest));
      const double across = glm::distance(building.rings.back().back(), building.rings[0][0]);
      if (!(across < widest_footprint) || ++corners > most_corners)
        throw InputError(
            "the footprint at {},{} is over {} m wide or has over {} corners. Leave out what is no building.",
            rings[0][0].lat, rings[0][0].lon, widest_footprint, most_corners);
      block.fixture.size = std::max({block.fixture.size, height, across});
    }
  }
  extrude(std::move(building), block.walls, block.roofs);
}

}  // namespace housing
}  // namespace

void add_buildings(std::vector<Fixture>& fixtures, const command::Buildings& words,
                   const terrain::Ground& ground) {
  using namespace housing;
  if (!words.has_src()) throw InputError("<buildings> has no src. Name a file of footprints.");
  const std::vector<terrain::VectorShape> shapes =
      terrain::read_polygons(words.src(), {words.has_height_field() ? words.height_field() : "height",
                                           "building:levels", "levels", "num_floors", "other_tags"});
  if (words.has_height_field() && std::ranges::none_of(shapes, [](const terrain::VectorShape& it) {
        return metres_in(it.fields[0]).has_value();
      }))
    throw InputError("{}: no footprint has a height in the field {}. Check its name.", words.src(),
                     quote(words.height_field()));

  const Body& body = ground.planet().body();
  std::map<std::array<int, 3>, Block> blocks;
  for (const terrain::VectorShape& shape : shapes) {
    const LatLon& where = shape.rings[0][0];
    const glm::ivec3 cell(glm::floor(to_planet(body, {where, 0}) / block_side));
    const auto [known, is_new] = blocks.try_emplace({cell.x, cell.y, cell.z});
    if (is_new) {
      const LatLon middle = to_geodetic(body, (glm::dvec3(cell) + 0.5) * block_side).where;
      known->second.fixture.pose = make_pose(body, {middle, ground.at(where).height_ellipsoid}, {});
    }
    add_building(known->second, shape.rings,
                 height_of(shape.fields).value_or(words.has_height() ? words.height() : 8), ground);
  }

  const std::vector<model::Material> materials{facade(words.has_lit() ? words.lit() : 0.35),
                                               {.roughness = 0.9F}};
  for (auto& [cell, block] : blocks) {
    if (block.walls.indices.empty() || block.roofs.indices.empty()) continue;
    model::Model model{.nodes = {{.name = "buildings", .meshes = {0, 1}}}, .materials = materials};
    model.meshes.push_back(std::move(block.walls));
    model.meshes.push_back(std::move(block.roofs));
    block.fixture.radius = model::radius_of(model);
    block.fixture.model = std::make_shared<const model::Model>(std::move(model));
    fixtures.push_back(std::move(block.fixture));
  }
}

}  // namespace earthrise::features
