#include <iostream>

#include "cli/arguments.h"
#include "core/csv.h"
#include "core/files.h"
#include "query/answers.h"
#include "scene/scene.h"
#include "world/advance.h"
#include "world/world.h"

namespace earthrise::cli {
namespace {

/// `to_lat` for `lat`, and so on with each of its other names.
csv::Column far_end(csv::Column column) {
  for (std::string& name : column.names) name.insert(0, "to_");
  return column;
}

std::vector<csv::Cell> cells_of(const std::optional<query::Hit>& hit, const world::Snapshot& world) {
  if (!hit) return {csv::Decimal{1, 0}, {}, {}, {}, {}, {}};
  const Planet& planet = world.ground->planet();
  const auto [where, height] = to_geodetic(planet.body(), hit->point);
  return {csv::Decimal{0, 0},
          csv::Decimal{hit->range},
          csv::Decimal{where.lat, 8},
          csv::Decimal{where.lon, 8},
          csv::Decimal{height - planet.sea_level(where)},
          hit->entity ? csv::Cell(world.entities[*hit->entity].name) : csv::Cell()};
}

}  // namespace

void query_los(const std::vector<Path>& sources, const Context& context) {
  world::World world(scene::load_sources(sources).commands, {.cache = cache_folder()}, context.log);
  query::Rays rays(context.log);
  const query::Scene scene(rays, world::advanced_to(world.snapshot(), {}, context.log), {});

  std::ios::sync_with_stdio(false);
  csv::Reader reader(std::cin, "standard input",
                     {csv::latitude_column(),
                      csv::longitude_column(),
                      csv::height_column(),
                      far_end(csv::latitude_column()),
                      far_end(csv::longitude_column()),
                      far_end(csv::height_column()),
                      {{"radius"}, csv::Quantity::length, 0, query::largest_radius, false}});
  csv::Echo echo(reader, std::cout, {"visible", "range", "hit_lat", "hit_lon", "hit_height", "hit_entity"});
  const auto end_from = [&](size_t first) {
    const LatLon where{reader.number(first), reader.number(first + 1)};
    return query::end_of_sight(scene, where, reader.number(first + 2));
  };
  constexpr size_t radius_column = 6;
  while (reader.next_row()) {
    const double radius = reader.has(radius_column) ? reader.number(radius_column) : 0;
    echo.write_row(cells_of(scene.first_hit({end_from(0), end_from(3), radius}), scene.world()));
  }
  require_written();
}

}  // namespace earthrise::cli
