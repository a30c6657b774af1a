#include "world/moonscape_plan.h"

#include <fstream>

#include "command/schema.pb.h"
#include "core/csv.h"
#include "core/error.h"
#include "geo/pose.h"
#include "model/load.h"
#include "terrain/moonscape/moonscape.h"

namespace earthrise::world {
namespace {
namespace planning {

template <class Part, class Action>
auto about(const Part& part, const Action& action) {
  try {
    return action();
  } catch (const InputError& error) {
    if (part.named_at().empty()) throw;
    throw InputError("{}: {}", part.named_at(), error.what());
  }
}

template <class Part>
terrain::Outline outline_of(const Part& part) {
  return about(part, [&] {
    if (part.points_size() % 2 != 0)
      throw InputError("points has {} numbers. Give LAT,LON for each corner.", part.points_size());
    std::vector<LatLon> corners;
    for (int i = 0; i < part.points_size(); i += 2) {
      const auto [lat, lon] = corners.emplace_back(LatLon{part.points(i), part.points(i + 1)});
      if (!(std::abs(lat) <= 90 && std::abs(lon) <= 360))
        throw InputError("{},{} is no place. Latitude comes first, and is within -90..90.", lat, lon);
    }
    return terrain::Outline(corners);
  });
}

template <class Part>
terrain::Abundance abundance_of(const Part& part, const terrain::Abundance& around) {
  return {part.has_craters() ? part.craters() : around.craters,
          part.has_rocks() ? part.rocks() : around.rocks};
}

terrain::Pad pad_of(const command::Pad& given) {
  terrain::Pad pad{outline_of(given)};
  if (given.has_height()) pad.height = given.height();
  if (given.has_bank()) pad.bank = given.bank();
  pad.berm_height = given.berm_height();
  pad.berm_width = given.has_berm_width() ? given.berm_width() : std::max(5 * pad.berm_height, 0.1);
  return pad;
}

/// Its finest level at rest, with z up.
terrain::RockMesh rock_mesh_of(const command::Listing& listing) {
  const model::Model model = about(listing, [&] { return model::load_model(listing.src()); });
  const std::vector<glm::dmat4> model_from_node = model::node_transforms(model);
  const glm::dmat4 upright(glm::dmat3(1, 0, 0, 0, -1, 0, 0, 0, -1));
  terrain::RockMesh rock;
  std::vector<bool> is_finest;
  for (size_t n = 0; n < model.nodes.size(); ++n) {
    const model::Node& node = model.nodes[n];
    is_finest.push_back((node.parent < 0 || is_finest[node.parent]) && !(node.level && node.level->near > 0));
    if (!is_finest.back()) continue;
    const glm::dmat4 placed = upright * model_from_node[n];
    const glm::dmat3 turned = glm::transpose(glm::inverse(glm::dmat3(placed)));
    for (const int mesh : node.meshes) {
      const auto first = static_cast<uint32_t>(rock.positions.size());
      for (const model::Vertex& vertex : model.meshes[mesh].vertices) {
        rock.positions.emplace_back(placed * glm::dvec4(vertex.position, 1));
        rock.normals.emplace_back(glm::normalize(turned * glm::dvec3(vertex.normal) + 1e-20));
      }
      for (const uint32_t index : model.meshes[mesh].indices) rock.indices.push_back(first + index);
    }
  }
  constexpr size_t most_triangles = 100'000;
  const model::Box box = model::bounds_of(model);
  const glm::dvec3 size = box.max - box.min;
  about(listing, [&] {
    if (rock.indices.empty() || !(size.z < 4 * (size.x + size.y)))
      throw InputError("{} is empty, or too thin and tall for a rock. Check which of its axes is up.",
                       listing.src());
    if (rock.indices.size() > 3 * most_triangles)
      throw InputError("{} has {} triangles, and a rock may have {}. Simplify it.", listing.src(),
                       rock.indices.size() / 3, most_triangles);
  });
  return rock;
}

enum Place { lat, lon, diameter, first_own };

/// Calls `take` with the reader at each row, and that row's up direction.
template <class Take>
void read_list(const command::Listing& listing, double widest, std::vector<csv::Column> own,
               const Take& take) {
  own.insert(own.begin(),
             {csv::latitude_column(),
              csv::longitude_column(),
              {{"diameter", "diam", "size", "width", "d"}, csv::Quantity::length, 0.01, widest}});
  std::ifstream stream(listing.src(), std::ios::binary);
  about(listing, [&] {
    if (std::error_code ignored; !stream || !std::filesystem::is_regular_file(listing.src(), ignored))
      throw InputError("{}: there is no such file, or it cannot be read. Check the path.", listing.src());
  });
  csv::Reader reader(stream, listing.src(), std::move(own));
  while (reader.next_row()) take(reader, up_at({reader.number(lat), reader.number(lon)}));
}

std::optional<double> number_in(const csv::Reader& reader, size_t column) {
  return reader.has(column) && !reader.text(column).empty() ? std::optional(reader.number(column))
                                                            : std::nullopt;
}

void read_craters(const command::Listing& listing, terrain::MoonscapePlan& plan) {
  constexpr size_t depth = first_own;
  constexpr size_t freshness = first_own + 1;
  read_list(listing, 20'000,
            {{{"depth"}, csv::Quantity::length, 0, 5000, false},
             {{"freshness"}, csv::Quantity::plain, 0, 1, false}},
            [&](const csv::Reader& reader, const glm::dvec3& up) {
              terrain::Crater crater{up, static_cast<float>(reader.number(diameter))};
              crater.freshness = static_cast<float>(number_in(reader, freshness).value_or(0.9));
              crater.depth = static_cast<float>(
                  number_in(reader, depth).value_or(terrain::usual_depth(crater.diameter, crater.freshness)));
              if (crater.depth > 0.3F * crater.diameter)
                reader.reject(depth,
                              "is over 0.3 of the diameter, which no dust could stand. Check their units.");
              plan.craters.push_back(crater);
            });
}

void read_rocks(const command::Listing& listing, terrain::MoonscapePlan& plan) {
  constexpr size_t heading = first_own;
  constexpr size_t model = first_own + 1;
  const size_t models = plan.rock_models.size();
  read_list(
      listing, 100,
      {{{"heading", "azimuth", "yaw"}, csv::Quantity::angle, -360, 360, false},
       {{"model"}, csv::Quantity::plain, 1, 1e6, false}},
      [&](const csv::Reader& reader, const glm::dvec3& up) {
        // It looks the same wherever in the list it is.
        terrain::Dice dice = terrain::Lot::under(up, 0).dice(plan.seed);
        const double turn = glm::radians(number_in(reader, heading).value_or(360 * dice.share()));
        const glm::dvec3 ahead =
            planet_from_ned(lat_lon_of(up)) * glm::dvec3(std::cos(turn), std::sin(turn), 0);
        terrain::RockForm form{static_cast<float>(reader.number(diameter)), ahead * terrain::rock_frame(up)};
        if (const std::optional<double> number = number_in(reader, model)) {
          if (*number != std::floor(*number) || *number > static_cast<double>(models))
            reader.reject(model, fmt::format("is none of the {} <rock-model>s. Count them from 1.", models));
          form.shape = terrain::own_rock_shapes + static_cast<uint32_t>(*number) - 1;
        } else {
          form.variety = static_cast<uint32_t>(dice.bits()) | 1;
          form.shape = dice.bits() % terrain::own_rock_shapes;
        }
        plan.rocks.push_back({up, form});
      });
}

}  // namespace planning
}  // namespace

terrain::MoonscapePlan moonscape_plan(const command::Detail& detail) {
  terrain::MoonscapePlan plan{static_cast<uint32_t>(detail.seed()), planning::abundance_of(detail, {})};
  for (const command::Region& region : detail.region())
    plan.regions.push_back({planning::outline_of(region), planning::abundance_of(region, plan.abundance)});
  for (const command::Pad& pad : detail.pad()) plan.pads.push_back(planning::pad_of(pad));
  for (const command::Listing& model : detail.rock_model())
    plan.rock_models.push_back(planning::rock_mesh_of(model));
  for (const command::Listing& list : detail.crater_list()) planning::read_craters(list, plan);
  for (const command::Listing& list : detail.rock_list()) planning::read_rocks(list, plan);
  return plan;
}

}  // namespace earthrise::world
